//===- TermBuilder.h - From declarations and types to terms ---------------===//

#ifndef ODR_TIDY_EXTRACT_TERMBUILDER_H
#define ODR_TIDY_EXTRACT_TERMBUILDER_H

#include "summary/Term.h"
#include "clang/AST/DeclTemplate.h"
#include "llvm/ADT/DenseMap.h"

namespace odr {

/// Most terms are needed only for their keys, so they are built in a table of
/// drafts, and copied to the summary when a fact refers to them.
class TermBuilder {
public:
  TermBuilder(const clang::ASTContext &Context, TermTable &Published)
      : Context(Context), Published(Published) {}

  TermId name(const clang::NamedDecl &D) { return publish(draft(D)); }
  TermId type(clang::QualType T) { return publish(draft(T)); }
  TermId text(llvm::StringRef Text) {
    return publish(make(TermKind::Atom, Text, {}));
  }
  /// A name for the default argument, in the scope of its function.
  TermId defaultArgument(const clang::ParmVarDecl &Parameter);
  /// Zero unless the value is a number.
  TermId value(const clang::APValue &Value, clang::QualType T);
  /// Zero if the concept's arguments have no linkage.
  TermId conceptId(const clang::NamedDecl &Concept,
                   llvm::ArrayRef<clang::TemplateArgument> Arguments);

  Key key(const clang::NamedDecl &D) { return Drafts.key(draft(D)); }
  Key scopeKey(const clang::NamedDecl &D) {
    return Drafts.key(draftScope(D.getDeclContext()));
  }
  Key key(clang::QualType T) { return Drafts.key(draft(T)); }
  Key key(const clang::TemplateArgument &A) { return Drafts.key(draft(A)); }
  Key key(const clang::TemplateParameterList &Parameters);

  /// Whether no other unit can name D: it, or an argument of it, has internal
  /// linkage or none.
  bool isLocal(const clang::NamedDecl &D) { return Local[draft(D)]; }

  /// Whether a partial specialization asks more than that the shapes of the
  /// arguments fit, as with enable_if, void_t or a constraint.
  bool hasGate(const clang::NamedDecl &Partial);
  /// Whether T is a closure type, or is made from one.
  bool mentionsLambda(clang::QualType T);

  const clang::ASTContext &context() const { return Context; }

private:
  TermId draft(const clang::NamedDecl &D);
  TermId draft(clang::QualType T);
  TermId draft(const clang::TemplateArgument &Argument);
  TermId draft(const clang::Expr &Argument);

  TermId draftDecl(const clang::NamedDecl &D);
  TermId draftName(const clang::NamedDecl &D);
  TermId draftScope(const clang::DeclContext *DC);
  TermId draftType(const clang::Type &T);
  TermId draftDependentType(const clang::Type &T);
  TermId draftInteger(const llvm::APSInt &Value, clang::QualType T);
  TermId draftValue(const clang::APValue &Whole, clang::QualType T);
  TermId draftParameter(unsigned Depth, unsigned Index, TermId Type = 0);
  TermId draftSpecialization(TermId Template,
                             llvm::ArrayRef<clang::TemplateArgument> Arguments);
  TermId draftConditions(const clang::TemplateParameterList &Parameters,
                         const clang::ASTTemplateArgumentListInfo *Written);
  TermId draftHash(uint64_t Hash);

  std::string spell(const clang::NamedDecl &D);
  uint64_t signature(const clang::FunctionDecl &F);
  void hashSugar(const clang::TemplateArgument &Argument, uint64_t &Hash);

  TermId make(TermKind Kind, llvm::StringRef Text,
              llvm::ArrayRef<TermId> Operands);
  TermId publish(TermId Draft);

  const clang::ASTContext &Context;
  TermTable &Published;
  TermTable Drafts;
  /// Both are indexed by draft.
  std::vector<bool> Local = {false};
  std::vector<TermId> PublishedAs = {0};
  llvm::DenseMap<Key, TermId> ByKey;
  llvm::DenseMap<const void *, TermId> ByNode;
  llvm::DenseMap<const clang::FunctionDecl *, uint64_t> Signatures;
};

} // namespace odr

#endif
