// Something to profile: three phases, two threads, and much inlined code.
#include <algorithm>
#include <cstdio>
#include <string>
#include <thread>
#include <unordered_map>
#include <vector>

#define PHASE __attribute__((noinline))

inline unsigned long scramble(unsigned long x) {
    x *= 0x9e3779b97f4a7c15UL;
    return x ^ (x >> 29);
}

PHASE unsigned long count_words(int count) {
    std::unordered_map<std::string, int> words;
    for (int i = 0; i < count; i++)
        words[std::to_string(scramble(i) % 50000)]++;
    return words.size();
}

PHASE unsigned long median(int count) {
    std::vector<unsigned long> numbers;
    for (int i = 0; i < count; i++)
        numbers.push_back(scramble(i));
    std::sort(numbers.begin(), numbers.end());
    return numbers[count / 2];
}

PHASE unsigned long checksum(long count) {
    unsigned long sum = 0;
    for (long i = 0; i < count; i++) {
        sum += scramble(sum + i);
        sum ^= sum % 1001;
    }
    return sum;
}

int main() {
    unsigned long words = count_words(12000000), first = 0;
    std::thread helper([&] { first = checksum(80000000); });
    unsigned long middle = median(10000000);
    helper.join();
    std::printf("%lu %lu %lu\n", words, middle, first + checksum(90000000));
}
