Version: 1
Checks: -odr-conflicting-definition
Exclude: [examples, '*.pb.cc']
ThirdParty: [vendor]
ExtraArgs: [-DLINTING]
RemovedArgs: [-march=*]
AssertMacros: [CHECK, LOG_*]
Programs:
  - Name: game
    Sources: [main.cpp, src/lib/misses.cpp]
    Loads: [physics]
  - Name: physics
    Sources: [src/lib/sees.cpp]
