//===- ArgumentMatcher.h - Dependent arguments against actual ones --------===//

#ifndef ODR_TIDY_EXTRACT_ARGUMENTMATCHER_H
#define ODR_TIDY_EXTRACT_ARGUMENTMATCHER_H

#include "clang/AST/DeclTemplate.h"
#include "llvm/ADT/SetVector.h"

namespace odr {

/// The types that some template arguments are made of, without qualifiers. For
/// "Box<const Door *>, 3" those are Box<const Door *>, const Door *, Door, and
/// null, which stands for any number.
using TypeSet = llvm::SmallSetVector<const clang::Type *, 8>;

void addTypesIn(llvm::ArrayRef<clang::TemplateArgument> Arguments,
                TypeSet &Types);

/// Holds what is known of the parameters of one template, and tells whether
/// arguments that are written in terms of them could come out as given ones.
class ArgumentMatcher {
public:
  using Arguments = llvm::ArrayRef<clang::TemplateArgument>;

  /// An argument that only Sema could work out, such as "decay_t<T>", is taken
  /// to be one of Plausible, or a pointer or a reference to one.
  explicit ArgumentMatcher(const TypeSet &Plausible, Arguments Values = {})
      : Plausible(Plausible), Values(Values) {}

  /// Learns the parameters from the head of a partial specialization. Returns
  /// false if its shape does not fit.
  bool deduce(Arguments Head, Arguments Actual);

  /// Arguments that are not written take their defaults, and match anything.
  bool matches(Arguments Written, Arguments Actual);

  /// For the parameters of another template, which is given these arguments.
  ArgumentMatcher passing(Arguments Written) const;

  /// The value of a parameter. It is null if that is not known.
  clang::TemplateArgument valueOf(unsigned Depth, unsigned Index) const;
  Arguments values() const { return Values; }

private:
  bool matches(const clang::TemplateArgument &Written,
               const clang::TemplateArgument &Actual);
  bool matches(clang::QualType Written, clang::QualType Actual);
  bool isPlausible(clang::QualType T) const;
  void learn(unsigned Depth, unsigned Index,
             const clang::TemplateArgument &Value);

  const TypeSet &Plausible;
  llvm::SmallVector<clang::TemplateArgument, 4> Values;
  bool Deducing = false;
};

} // namespace odr

#endif
