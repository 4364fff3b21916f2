foreach(part summary extract analysis project scan report fix linked tool tidy plugin)
  add_subdirectory(${part})
endforeach()
