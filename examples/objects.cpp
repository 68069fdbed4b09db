// pk_apply() moves bytes, which would corrupt a std::string. So permkit finds the permutation, and
// C++ moves the objects.
#include <permkit.h>

#include <iostream>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

static void require(pk_status status) {
    if (status != PK_OK)
        throw std::runtime_error(pk_status_text(status));
}

// As pk_apply_in_place(): item i of the result is items[perm[i]].
template <class Item>
static void move_by(const std::vector<uint32_t> &perm, std::vector<Item> &items) {
    if (perm.size() != items.size())
        throw std::invalid_argument("the permutation and the items differ in number");
    require(pk_validate(nullptr, perm.data(), perm.size()));
    std::vector<Item> moved;
    moved.reserve(items.size());
    for (uint32_t from : perm)
        moved.push_back(std::move(items[from]));
    items = std::move(moved);
}

int main() {
    std::vector<std::string> names = {"b", "ba", "a name too long to lie inside its string", "bb"};
    std::vector<pk_string> views;
    for (const std::string &name : names)
        views.push_back({name.data(), name.size()});
    std::vector<uint32_t> order(names.size());
    require(pk_concat_order(nullptr, views.data(), views.size(), PK_CONCAT_SMALLEST, order.data()));

    move_by(order, names);
    for (const std::string &name : names)
        std::cout << name << '\n';
}
