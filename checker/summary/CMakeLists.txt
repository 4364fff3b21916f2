odr_add_library(odrSummary Encoding.cpp Term.cpp)
