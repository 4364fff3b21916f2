odr_add_library(odrReport
  Baseline.cpp ByteMap.cpp Display.cpp Html.cpp HtmlLayouts.cpp HtmlStyle.cpp Json.cpp NoLint.cpp
  Report.cpp Sarif.cpp Sources.cpp Text.cpp
  LINK odrSummary)
