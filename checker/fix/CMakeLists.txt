odr_add_library(odrFix
  Apply.cpp Export.cpp Fixes.cpp Outline.cpp Placement.cpp Plan.cpp Rescan.cpp Specialized.cpp
  Spelling.cpp Workspace.cpp
  LINK odrReport odrProject odrScan odrClang)
