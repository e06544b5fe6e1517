#pragma once

namespace stampede {

/// One visitor for `std::visit`, from a lambda for each alternative.
template <typename... Lambdas>
struct Overloaded : Lambdas... {
    using Lambdas::operator()...;
};

}  // namespace stampede
