// Writes the fields of a saved game.
#ifndef HABR_ARCHIVE_H
#define HABR_ARCHIVE_H

#include <cstdio>

class Archive {
public:
  explicit Archive(std::FILE *Out) : Out(Out) {}

  void field(const char *Name, double Value) {
    std::fprintf(Out, "%s = %g\n", Name, Value);
  }

  /// A reference is saved if it has an id. Others, such as one to a texture or
  /// a cache, are rebuilt after loading and are left out.
  template <class Reference>
  void field(const char *Name, const Reference &Value) {
    reference(Name, Value, 0);
  }

private:
  template <class Reference>
  auto reference(const char *Name, const Reference &Value, int)
      -> decltype(void(Value.savedId())) {
    std::fprintf(Out, "%s = actor %llu\n", Name,
                 static_cast<unsigned long long>(Value.savedId()));
  }

  template <class Reference>
  void reference(const char *, const Reference &, long) {}

  std::FILE *Out;
};

#endif // HABR_ARCHIVE_H
