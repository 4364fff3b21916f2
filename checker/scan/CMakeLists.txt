odr_add_library(odrScan
  Cache.cpp Frontend.cpp HoistGuard.cpp Inputs.cpp LeadGuard.cpp LibraryHeaders.cpp Parse.cpp
  Plan.cpp RecordingFileSystem.cpp Runner.cpp Scan.cpp Statistics.cpp Survey.cpp Workers.cpp
  LINK odrAnalysis odrExtract odrClang)
