//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The registry of named optimizations, and the options that act on it.
///
//===----------------------------------------------------------------------===//

#include "llvm/Analysis/LanewiseOptimization.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FormatVariadic.h"
#include <map>

using namespace llvm;

static constexpr StringLiteral EveryOptimization = "all";

static std::map<StringRef, LanewiseOptimization *> &getRegistry() {
  static std::map<StringRef, LanewiseOptimization *> Registry;
  return Registry;
}

namespace {

/// Rejects a misspelt name, which would otherwise mislead a bisection.
struct NameParser : cl::parser<std::string> {
  using cl::parser<std::string>::parser;

  bool parse(cl::Option &Option, StringRef, StringRef Name,
             std::string &Value) {
    if (Name != EveryOptimization && !getRegistry().count(Name))
      return Option.error(
          formatv("no optimization is named '{0}'; use {1} or any of: {2}",
                  Name, EveryOptimization, make_first_range(getRegistry())));
    Value = Name.str();
    return false;
  }
};

} // namespace

static cl::list<std::string, bool, NameParser>
    Disable("lanewise-disable", cl::CommaSeparated, cl::value_desc("name,..."),
            cl::desc("Turn off these Lanewise optimizations, or 'all'"),
            cl::callback([](const std::string &Disabled) {
              for (auto [Name, Optimization] : getRegistry())
                if (Disabled == EveryOptimization || Disabled == Name)
                  Optimization->disable();
            }));

static cl::opt<bool> List("lanewise-list-optimizations", cl::ValueDisallowed,
                          cl::desc("List Lanewise's optimizations and exit"),
                          cl::callback([](const bool &) {
                            for (auto [Name, Optimization] : getRegistry())
                              outs() << formatv("{0,-20}  {1}\n", Name,
                                                Optimization->getDescription());
                            std::exit(0);
                          }));

LanewiseOptimization::LanewiseOptimization(StringRef Name,
                                           StringRef Description)
    : Name(Name), Description(Description),
      PassName(("lanewise-" + Name).str()), Counter(PassName, Description) {
  getRegistry()[Name] = this;
}

bool LanewiseOptimization::isEnabled(StringRef Name) {
  return getRegistry().at(Name)->Enabled;
}

bool LanewiseOptimization::isAllowed() {
  return Enabled && DebugCounter::shouldExecute(Counter);
}

bool LanewiseOptimization::shouldApply(Instruction &I, const Twine &Remark) {
  if (!isAllowed())
    return false;
  OptimizationRemarkEmitter(I.getFunction(), nullptr).emit([&] {
    return OptimizationRemark(PassName.c_str(), "Applied", &I) << Remark.str();
  });
  return true;
}
