//===- TemplateUses.h - The template-ids that Sema must substitute into ---===//

#ifndef ODR_TIDY_EXTRACT_TEMPLATEUSES_H
#define ODR_TIDY_EXTRACT_TEMPLATEUSES_H

#include "clang/AST/DeclTemplate.h"
#include <map>

namespace odr {

/// "IsActor<T>", as dependent code spells it. A call names each function
/// template that it finds, with the arguments that it spells out.
struct TemplateUse {
  const clang::TemplateDecl *Template;
  llvm::SmallVector<clang::TemplateArgument, 2> Arguments;
};

class TemplateUses {
public:
  /// The uses in the head of a partial specialization, in the signature of a
  /// function template, or in all of an alias template, a variable template or
  /// a concept. Of a class template, those in its default arguments alone. The
  /// result lasts as long as this.
  llvm::ArrayRef<TemplateUse> in(const clang::NamedDecl &D);

private:
  std::map<const clang::Decl *, std::vector<TemplateUse>> Known;
};

} // namespace odr

#endif
