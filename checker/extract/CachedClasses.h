//===- CachedClasses.h - Dependencies on what was already instantiated ----===//
//
//   template <class T, class = void> struct Ref;
//   template <class T> struct Ref<T, enable_if_t<IsActor<T>::value>>;
//   static_assert(IsActor<Door>::value);
//   Ref<Door> door;
//
// Ref<Door> depends on IsActor<Door>. But that is complete already, so
// InstantiationLog sees no event, and the AST keeps nothing of a choice. The
// same goes for the signature of an overload, a default template argument and a
// concept. So the template-ids in such code are matched against the
// specializations that exist. Sema is not asked, and nothing is instantiated.
//
//===----------------------------------------------------------------------===//

#ifndef ODR_TIDY_EXTRACT_CACHEDCLASSES_H
#define ODR_TIDY_EXTRACT_CACHEDCLASSES_H

#include "extract/DeclOrigin.h"
#include "extract/InstantiationLog.h"
#include "extract/References.h"
#include "extract/TemplateUses.h"
#include "extract/TermBuilder.h"

namespace odr {

class CachedClasses {
public:
  CachedClasses(const InstantiationLog &Log, ArgumentDecls &Parts,
                TermBuilder &Terms)
      : Log(Log), Parts(Parts), Terms(Terms) {}

  // Both append classes, complete by When, that the instantiation of D is
  // likely to have consulted out of sight.

  /// To choose a partial specialization, or to test for one of the overloads
  /// Detected.
  void
  findConsultedToChoose(const clang::NamedDecl &D, Moment When,
                        llvm::ArrayRef<const clang::FunctionDecl *> Detected,
                        llvm::SmallVectorImpl<Instantiation::Edge> &Edges);
  /// To find out what the names in a piece of D refer to.
  void findConsultedFor(const clang::NamedDecl &D, Moment When,
                        const References &Found,
                        llvm::SmallVectorImpl<Instantiation::Edge> &Edges);

private:
  class Search;
  using Specializations =
      llvm::SmallVector<const clang::ClassTemplateSpecializationDecl *, 1>;
  /// By each type that their arguments are made of. Null stands for a number.
  using SpecializationIndex =
      llvm::DenseMap<const clang::Type *, Specializations>;

  llvm::ArrayRef<const clang::NamedDecl *>
  gatedPartialsOf(clang::RedeclarableTemplateDecl &Template);
  const SpecializationIndex &indexOf(const clang::ClassTemplateDecl &Template);

  const InstantiationLog &Log;
  ArgumentDecls &Parts;
  TermBuilder &Terms;
  TemplateUses Uses;
  llvm::DenseMap<const clang::Decl *,
                 llvm::SmallVector<const clang::NamedDecl *, 0>>
      GatedPartials;
  llvm::DenseMap<const clang::Decl *, SpecializationIndex> Indexes;
};

} // namespace odr

#endif
