# The examples that are correct programs. habr-crash is a project of its own.
add_executable(refs-leaky-level leaky-level.cpp)
target_link_libraries(refs-leaky-level PRIVATE refs::analyzer)
