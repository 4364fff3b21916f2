//===- CachedClasses.cpp - Dependencies on what was already instantiated --===//

#include "extract/CachedClasses.h"
#include "extract/ArgumentMatcher.h"
#include "clang/AST/ExprConcepts.h"
#include "llvm/ADT/SmallPtrSet.h"

using namespace clang;

namespace odr {

const CachedClasses::SpecializationIndex &
CachedClasses::indexOf(const ClassTemplateDecl &Template) {
  auto [Entry, New] = Indexes.try_emplace(Template.getCanonicalDecl());
  if (!New)
    return Entry->second;
  bool Standard = isStandard(Template);
  for (const ClassTemplateSpecializationDecl *Class :
       Template.specializations()) {
    // Nothing that the user can change has a bearing on std::is_same<int,
    // long>.
    if (!Class->hasDefinition() || (Standard && Parts.of(*Class).empty()))
      continue;
    TypeSet Types;
    addTypesIn(argumentsOf(*Class), Types);
    for (const Type *T : Types)
      Entry->second[T].push_back(Class);
  }
  return Entry->second;
}

ArrayRef<const NamedDecl *>
CachedClasses::gatedPartialsOf(RedeclarableTemplateDecl &Template) {
  auto [Entry, New] = GatedPartials.try_emplace(Template.getCanonicalDecl());
  if (New)
    for (const NamedDecl *Partial : partialsOf(Template))
      if (Terms.hasGate(*Partial))
        Entry->second.push_back(Partial);
  return Entry->second;
}

/// Looks for what one instantiation consulted.
class CachedClasses::Search {
public:
  Search(CachedClasses &Owner, const NamedDecl &D, Moment When,
         SmallVectorImpl<Instantiation::Edge> &Edges)
      : Owner(Owner), D(D), When(When), Edges(Edges) {
    for (const Decl *Scope = &D; isa<TagDecl, FunctionDecl, VarDecl>(Scope);
         Scope = cast<Decl>(Scope->getDeclContext()))
      addTypesIn(argumentsOf(*Scope), OwnTypes);
  }

  /// template <class T> struct Ref<T *, enable_if_t<IsActor<T>::value>>;
  void searchPartials(ArrayRef<const FunctionDecl *> Detected) {
    RedeclarableTemplateDecl *Template = templateOf(D);
    for (const NamedDecl *Partial : Template ? Owner.gatedPartialsOf(*Template)
                                             : ArrayRef<const NamedDecl *>()) {
      Types = OwnTypes;
      ArgumentMatcher Known(Types);
      if (InstantiationLog::cameAfter(
              *partialAsWritten(Partial)->getCanonicalDecl(), When) ||
          !Known.deduce(argumentsOf(*Partial), argumentsOf(D)))
        continue;
      Gate = true;
      search(*Partial, Known);
      // The gate may look at an argument itself, as sizeof(T) does.
      addClassesAmong(Known.values());
    }
    for (const FunctionDecl *F : Detected)
      if (const FunctionTemplateDecl *Overload =
              F->getDescribedFunctionTemplate())
        searchWith(*Overload, {}, {});
    Gate = false;
  }

  /// template <class T, bool = IsBig<T>::value> struct Box;
  void searchEntity(const NamedDecl &Entity) {
    if (isStandard(Entity)) {
      if (const auto *Class = dyn_cast<CXXRecordDecl>(&Entity))
        add(*Class);
    } else if (const auto *Template =
                   dyn_cast_or_null<ClassTemplateDecl>(templateOf(Entity))) {
      searchWith(*Template, argumentsOf(Entity), argumentsOf(Entity));
    }
  }

  /// template <class T> enable_if_t<IsBig<T>::value> store(T);
  void searchOverloadsOf(const FunctionDecl &Callee) {
    // Which overload is best depends on the bases and members of the arguments.
    addClassesAmong(argumentsOf(D));
    ArrayRef<TemplateArgument> Arguments = argumentsOf(Callee);
    for (const NamedDecl *Found :
         Callee.getDeclContext()->getRedeclContext()->lookup(
             Callee.getDeclName()))
      if (const auto *Overload =
              dyn_cast<FunctionTemplateDecl>(Found->getUnderlyingDecl());
          Overload &&
          !InstantiationLog::cameAfter(*Overload->getCanonicalDecl(), When))
        searchWith(*Overload,
                   declaresSameEntity(Overload, templateOf(Callee))
                       ? Arguments
                       : ArrayRef<TemplateArgument>(),
                   Arguments);
  }

  /// Values are those of the parameters of Template, as far as they are known.
  /// The others may be made from Related, or from the arguments of D.
  void searchWith(const TemplateDecl &Template,
                  ArrayRef<TemplateArgument> Values,
                  ArrayRef<TemplateArgument> Related) {
    if (Owner.Uses.in(Template).empty())
      return;
    Types.clear();
    addTypesIn(Related, Types);
    if (Types.empty())
      Types = OwnTypes;
    search(Template, ArgumentMatcher(Types, Values));
  }

private:
  void search(const NamedDecl &Code, ArgumentMatcher Known) {
    // Overloads name each other, and concepts nest deeply.
    constexpr unsigned MaxDepth = 6, MaxSteps = 512;
    if (Open.size() == MaxDepth || ++Steps > MaxSteps ||
        !Open.insert(&Code).second)
      return;
    for (const TemplateUse &Use : Owner.Uses.in(Code)) {
      const TemplateDecl *Template = Use.Template;
      if (const auto *Parameter =
              dyn_cast<TemplateTemplateParmDecl>(Template)) {
        TemplateArgument Value =
            Known.valueOf(Parameter->getDepth(), Parameter->getIndex());
        Template = Value.getKind() == TemplateArgument::Template
                       ? Value.getAsTemplate().getAsTemplateDecl()
                       : nullptr;
      }
      if (!Template)
        continue;
      if (const auto *Class = dyn_cast<ClassTemplateDecl>(Template))
        addMatches(*Class, Use, Known);
      // Of the standard library, only is_base_of_v and its kin stand for a
      // class whose answer the caller wants.
      if (!isStandard(*Template) || isa<VarTemplateDecl>(Template))
        search(*Template, Known.passing(Use.Arguments));
    }
    Open.erase(&Code);
  }

  void addMatches(const ClassTemplateDecl &Template, const TemplateUse &Use,
                  ArgumentMatcher &Known) {
    const SpecializationIndex &Index = Owner.indexOf(Template);
    auto AddAmong = [&](const Type *Key,
                        llvm::function_ref<bool(const Decl &)> Wanted) {
      if (auto Found = Index.find(Key); Found != Index.end())
        for (const ClassTemplateSpecializationDecl *Class : Found->second)
          if (Wanted(*Class) &&
              Known.matches(Use.Arguments, argumentsOf(*Class)))
            add(*Class);
    };
    for (const Type *T : Types)
      AddAmong(T, [](const Decl &) { return true; });
    // EnableIf<sizeof(T) == 4> has no argument in common with D.
    if (Gate)
      AddAmong(nullptr, [](const Decl &Class) {
        return llvm::all_of(argumentsOf(Class), [](const TemplateArgument &A) {
          return A.getKind() == TemplateArgument::Integral ||
                 A.getIsDefaulted();
        });
      });
  }

  void addClassesAmong(ArrayRef<TemplateArgument> Arguments) {
    for (const TemplateArgument &Argument : Arguments) {
      if (Argument.getKind() == TemplateArgument::Pack)
        addClassesAmong(Argument.pack_elements());
      else if (Argument.getKind() == TemplateArgument::Type)
        if (const CXXRecordDecl *Class = Argument.getAsType()
                                             .getNonReferenceType()
                                             ->getPointeeOrArrayElementType()
                                             ->getAsCXXRecordDecl())
          add(*Class);
    }
  }

  void add(const CXXRecordDecl &Class) {
    Instantiation::Edge Edge(Class.getDefinition(), Gate);
    if (Owner.Log.wasComplete(Class, When) && !llvm::is_contained(Edges, Edge))
      Edges.push_back(Edge);
  }

  CachedClasses &Owner;
  const NamedDecl &D;
  Moment When;
  SmallVectorImpl<Instantiation::Edge> &Edges;
  /// What the arguments of D are made of, and those of the code at hand.
  TypeSet OwnTypes, Types;
  bool Gate = false;
  llvm::SmallPtrSet<const NamedDecl *, 8> Open;
  unsigned Steps = 0;
};

void CachedClasses::findConsultedToChoose(
    const NamedDecl &D, Moment When, ArrayRef<const FunctionDecl *> Detected,
    SmallVectorImpl<Instantiation::Edge> &Edges) {
  Search(*this, D, When, Edges).searchPartials(Detected);
}

void CachedClasses::findConsultedFor(
    const NamedDecl &D, Moment When, const References &Found,
    SmallVectorImpl<Instantiation::Edge> &Edges) {
  Search S(*this, D, When, Edges);
  for (const NamedDecl *Entity : Found.Entities)
    S.searchEntity(*Entity);
  for (const NamedDecl *Name : Found.Bound)
    if (const auto *Callee = dyn_cast<FunctionDecl>(Name))
      S.searchOverloadsOf(*Callee);
  for (const ConceptSpecializationExpr *E : Found.Concepts)
    S.searchWith(*E->getNamedConcept(), E->getTemplateArguments(),
                 E->getTemplateArguments());
}

} // namespace odr
