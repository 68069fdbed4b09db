// championship: a stands before b if a + b < b + a. Otherwise, swapping two neighbours would
// give a smaller string. A plain sort is wrong: "ba" must stand before "b".
// Time: O(N log N) comparisons.
#include <algorithm>
#include <iostream>
#include <numeric>
#include <string>
#include <vector>

int main() {
    int n;
    std::cin >> n;
    std::vector<std::string> names(n);
    for (std::string &name : names)
        std::cin >> name;

    std::vector<int> teams(n);
    std::iota(teams.begin(), teams.end(), 0);
    std::stable_sort(teams.begin(), teams.end(),
                     [&](int a, int b) { return names[a] + names[b] < names[b] + names[a]; });

    for (int team : teams)
        std::cout << team + 1 << '\n';
}
