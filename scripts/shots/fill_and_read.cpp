// Gives LevelDB some work to be profiled at: it fills a database and reads from it at random.
#include <leveldb/db.h>

#include <random>
#include <string>

static const int KEYS = 600000;

__attribute__((noinline)) static void fill(leveldb::DB *db, std::mt19937 &random) {
    const std::string value(100, 'v');
    for (int i = 0; i < KEYS; i++)
        db->Put({}, std::to_string(random() % KEYS), value);
}

__attribute__((noinline)) static void look_up(leveldb::DB *db, std::mt19937 &random) {
    std::string value;
    for (int i = 0; i < KEYS / 2; i++)
        db->Get({}, std::to_string(random() % KEYS), &value);
}

int main() {
    leveldb::Options options;
    options.create_if_missing = true;
    leveldb::DB *db = nullptr;
    if (!leveldb::DB::Open(options, "data", &db).ok())
        return 1;
    std::mt19937 random(1);
    fill(db, random);
    look_up(db, random);
    delete db;
}
