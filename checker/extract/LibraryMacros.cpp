//===- LibraryMacros.cpp - The macros that shape types of system headers --===//
//
// The walk is over templates as they are written, with all their
// specializations, so that it is made once for all arguments. It follows only
// what a layout can rest on: bases, fields, and the aliases and constants that
// those name.
//
//===----------------------------------------------------------------------===//

#include "extract/LibraryMacros.h"
#include "extract/ClangVersion.h"
#include "extract/DeclOrigin.h"
#include "clang/AST/RecursiveASTVisitor.h"

using namespace clang;

namespace odr {

/// Fills in the node of one declaration.
class LibraryMacros::Reader : public RecursiveASTVisitor<Reader> {
public:
  Reader(const ASTContext &Context, MacroTable &Macros, Node &Out)
      : Context(Context), Macros(Macros), Out(Out) {}

  void read(const NamedDecl &D) {
    if (const auto *Template = dyn_cast<ClassTemplateDecl>(&D))
      return readTemplate(*Template);
    if (const auto *Class = dyn_cast<CXXRecordDecl>(&D))
      return readClass(*Class);
    Macros.collect(D.getSourceRange(), Out.Macros);
    TraverseDecl(const_cast<NamedDecl *>(&D));
  }

  bool VisitTypedefType(const TypedefType *T) { return mention(T->getDecl()); }
  bool VisitUsingType(const UsingType *T) { return TraverseType(T->desugar()); }
  bool VisitTagType(const TagType *T) { return mention(T->getDecl()); }
  bool VisitTemplateSpecializationType(const TemplateSpecializationType *T) {
    return mention(T->getTemplateName().getAsTemplateDecl());
  }
  bool VisitDeclRefExpr(DeclRefExpr *E) {
    const ValueDecl *D = E->getDecl();
    return !isa<VarDecl, EnumConstantDecl>(D) || mention(D);
  }
  bool VisitDependentNameType(const DependentNameType *T) {
    return mentionMember(T->getQualifier(), T->getIdentifier());
  }
  bool VisitDependentScopeDeclRefExpr(DependentScopeDeclRefExpr *E) {
    return mentionMember(E->getQualifier(), E->getDeclName());
  }

private:
  /// Returns true, so that the walk goes on.
  bool mention(const NamedDecl *D) {
    if (!D || D->isTemplateParameter())
      return true;
    // A class of the user's has a definition of its own in the summary, but its
    // arguments may not. The library's own macros count as flags.
    bool Opaque =
        isa<TagDecl, ClassTemplateDecl>(D) && (!isSystem(*D) || isStandard(*D));
    if (!Opaque || !argumentsOf(*D).empty())
      Out.Mentions.insert(D);
    return true;
  }

  /// The primary template, and all that is written to replace it.
  static SmallVector<const CXXRecordDecl *>
  versionsOf(const ClassTemplateDecl &Template) {
    SmallVector<const CXXRecordDecl *> Versions = {Template.getTemplatedDecl()};
    for (const NamedDecl *Partial :
         partialsOf(const_cast<ClassTemplateDecl &>(Template)))
      Versions.push_back(cast<CXXRecordDecl>(Partial));
    for (const ClassTemplateSpecializationDecl *Class :
         Template.specializations())
      if (Class->isExplicitSpecialization())
        Versions.push_back(Class);
    return Versions;
  }

  /// "Packet<T>::Bytes" may be the member of any version of Packet.
  bool mentionMember(NameQualifier Qualifier, DeclarationName Name) {
    QualType Scope = qualifierType(Context, Qualifier);
    const auto *Id =
        Scope.isNull() ? nullptr : Scope->getAs<TemplateSpecializationType>();
    const auto *Template = dyn_cast_or_null<ClassTemplateDecl>(
        Id ? Id->getTemplateName().getAsTemplateDecl() : nullptr);
    if (!Template || isStandard(*Template))
      return true;
    for (const CXXRecordDecl *Version : versionsOf(*Template))
      if (const CXXRecordDecl *Class = Version->getDefinition())
        for (const NamedDecl *Member : Class->lookup(Name))
          if (!Member->getAsFunction())
            mention(Member);
    return true;
  }

  void readTemplate(const ClassTemplateDecl &Template) {
    for (const CXXRecordDecl *Version : versionsOf(Template))
      if (isSystem(*Version))
        readLayout(*Version);
    // A default argument is on one of the declarations.
    for (const RedeclarableTemplateDecl *Any : Template.redecls())
      for (NamedDecl *Parameter : *Any->getTemplateParameters())
        read(*Parameter);
  }

  void readClass(const CXXRecordDecl &Class) {
    for (const TemplateArgument &Argument : argumentsOf(Class))
      TraverseTemplateArgument(Argument);
    if (const RedeclarableTemplateDecl *Template = templateOf(Class))
      mention(Template);
    else
      readLayout(Class);
  }

  /// Before Clang 21, the range of "alignas(N)" is that of its first word.
  static SourceRange extentOf(const Attr &Attribute) {
    const auto *Aligned = dyn_cast<AlignedAttr>(&Attribute);
    const Expr *Value = Aligned && Aligned->isAlignmentExpr()
                            ? Aligned->getAlignmentExpr()
                            : nullptr;
    return Value ? SourceRange(Attribute.getLocation(), Value->getEndLoc())
                 : Attribute.getRange();
  }

  /// Leaves out the macros of the members that take no room.
  void readLayout(const CXXRecordDecl &Any) {
    const CXXRecordDecl *Class = Any.getDefinition();
    if (!Class)
      return;
    // A macro may choose the inline namespace, and so the name of the class.
    for (const DeclContext *Scope = Class->getLexicalParent(); Scope;
         Scope = Scope->getLexicalParent())
      if (Scope->isInlineNamespace())
        Macros.collect(cast<NamespaceDecl>(Scope)->getLocation(), Out.Macros);
    Macros.collect(
        {Class->getInnerLocStart(), Class->getBraceRange().getBegin()},
        Out.Macros);
    for (const CXXBaseSpecifier &Base : Class->bases())
      TraverseType(Base.getType());
    for (const FieldDecl *Field : Class->fields()) {
      read(*Field);
      // Its range starts after "alignas(N)".
      for (const Attr *Attribute : Field->attrs())
        Macros.collect(extentOf(*Attribute), Out.Macros);
    }
    for (const CXXMethodDecl *Method : Class->methods())
      if (Method->isVirtual() && !Method->isImplicit())
        Macros.collectConditions(Method->getLocation(), Out.Macros);
  }

  const ASTContext &Context;
  MacroTable &Macros;
  Node &Out;
};

const LibraryMacros::Node &LibraryMacros::nodeOf(const NamedDecl &D) {
  auto [Entry, New] = Nodes.try_emplace(&D);
  if (New)
    Reader(Context, Macros, Entry->second).read(D);
  return Entry->second;
}

void LibraryMacros::collect(QualType T, MacroTable::Ids &Found) {
  auto [Entry, New] = ByType.try_emplace(T);
  if (New) {
    Node Start;
    Reader(Context, Macros, Start).TraverseType(T);
    llvm::SmallSetVector<MacroId, 16> All;
    Decls &Reached = Start.Mentions;
    for (size_t Next = 0; Next < Reached.size(); ++Next) {
      const Node &Here = nodeOf(*Reached[Next]);
      All.insert(Here.Macros.begin(), Here.Macros.end());
      Reached.insert(Here.Mentions.begin(), Here.Mentions.end());
    }
    Entry->second.assign(All.begin(), All.end());
  }
  for (MacroId Id : Entry->second)
    if (!llvm::is_contained(Found, Id))
      Found.push_back(Id);
}

} // namespace odr
