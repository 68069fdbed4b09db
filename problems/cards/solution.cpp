// cards: note which book holds each card, then look up each book's title. The titles are distinct,
// so one number for each is enough. Time: O(n) expected.
#include <iostream>
#include <string>
#include <unordered_map>
#include <vector>

int main() {
    std::ios::sync_with_stdio(false); // or reading a million words takes most of the time
    int n;
    std::cin >> n;
    std::vector<std::string> titles(n);
    std::unordered_map<std::string, int> holder_of;
    holder_of.reserve(n);
    for (int book = 0; book < n; book++) {
        std::string card;
        std::cin >> titles[book] >> card;
        holder_of[card] = book + 1;
    }

    for (const std::string &title : titles)
        std::cout << holder_of[title] << '\n';
}
