odr_add_library(odrLinked Binary.cpp Linked.cpp Loader.cpp Section.cpp SourceFinder.cpp
  LINK odrProject odrSummary)
