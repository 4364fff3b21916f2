// Forty units read scene.h, which is more than a plain run spends on trials.
// RUN: %unpack
// RUN: %python more_units.py
// RUN: %exits 1 odr-tidy | FileCheck %s --check-prefix=PLAIN --implicit-check-not=' here'
// RUN: %exits 1 odr-tidy --export-fixes fixes.yaml | FileCheck %s --check-prefix=ASKED
// The cache now has the trial, but the report must not depend on the cache.
// RUN: %exits 1 odr-tidy | FileCheck %s --check-prefix=PLAIN --implicit-check-not=' here'

// PLAIN: scene.h:2:1: note: including "flags.h" in 'scene.h' may fix this; --fix or --export-fixes will try it
// ASKED: scene.h:2:1: note: include "flags.h" here

//--- more_units.py
import json, os
with open("build/compile_commands.json") as file:
    commands = json.load(file)
for name in (f"unit{n}.cpp" for n in range(40)):
    with open(name, "w") as file:
        file.write('#include "scene.h"\n')
    commands.append({"directory": os.getcwd(), "file": name, "command": "clang++ -c " + name})
with open("build/compile_commands.json", "w") as file:
    json.dump(commands, file)
//--- box.h
#pragma once
template <class T> struct Box { T item; };
//--- flags.h
#pragma once
#include "box.h"
template <> struct Box<bool> { long bits; };
//--- scene.h
#include "box.h"
struct Scene { Box<bool> a; };
//--- full.cpp
#include "flags.h"
#include "scene.h"
