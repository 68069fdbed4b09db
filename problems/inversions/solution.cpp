// inversions: put the values into a row of free places, smallest first. The places that stay free
// are for greater values, so v leaves table[v] of them to its left. If v lands at place p, then
// v + table[v] - p smaller values stand to its right, and that is entry p of the answer.
// A Fenwick tree counts the free places. Time: O(N log N).
#include <iostream>
#include <vector>

int main() {
    std::ios::sync_with_stdio(false);
    std::vector<int> table;
    for (int entry; std::cin >> entry;)
        table.push_back(entry);
    int n = static_cast<int>(table.size());

    std::vector<int> tree(n + 1), answer(n);
    for (int i = 1; i <= n; i++)
        tree[i] = i & -i; // how many are free among the i & -i places before place i
    for (int value = 0; value < n; value++) {
        int place = 0, skip = table[value];
        for (int step = 1 << 18; step > 0; step /= 2) {
            if (place + step <= n && tree[place + step] <= skip) {
                place += step;
                skip -= tree[place];
            }
        }
        for (int i = place + 1; i <= n; i += i & -i)
            tree[i]--;
        answer[place] = value + table[value] - place;
    }

    for (int place = 0; place < n; place++)
        std::cout << answer[place] << (place + 1 < n ? ' ' : '\n');
}
