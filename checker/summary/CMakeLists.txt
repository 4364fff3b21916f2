odr_add_library(odrSummary Encoding.cpp Summary.cpp Term.cpp)
