// A comment counts at the specialization, but not at the primary template.
// RUN: split-file %S/../cases/hazards/argument-incomplete-in-one-file.cpp %t.parts
// RUN: %unpack
// RUN: cp %t.parts/* .
// RUN: sed -i '2s|$| // NOLINT|' slot.h
// RUN: %exits 1 odr-tidy
// RUN: sed -i '3s|$| // NOLINT(odr-unstable-specialization)|' slot.h
// RUN: odr-tidy 2>&1 | grep '1 suppressed by NOLINT'

//--- main.cpp
//--- reload.cpp
