use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::time::{Duration, SystemTime};

use slantscope::jobs::Progress;
use slantscope::vectors::cache::Cache;
use slantscope::vectors::{Source, Vectors};

use crate::support::{Scratch, gzipped, random_vectors};

/// Just large enough to be cached.
static TEXT: LazyLock<String> = LazyLock::new(|| random_vectors(4_600, 100, 7));

fn cache_in(scratch: &Scratch) -> Cache {
    Cache { folder: Some(scratch.path("cache")), limit_bytes: 1_000_000_000 }
}

/// Every version gets the same modification time, as a careful copy would give it.
fn write(scratch: &Scratch, name: &str, content: impl AsRef<[u8]>) -> PathBuf {
    let path = scratch.write(name, content);
    File::options()
        .write(true)
        .open(&path)
        .unwrap()
        .set_modified(SystemTime::UNIX_EPOCH + Duration::from_secs(1_700_000_000))
        .unwrap();
    path
}

/// The nearest words to the first row, and whether the file had to be read for them.
fn nearest(path: &Path, cache: &Cache) -> (Vec<String>, bool) {
    let progress = Progress::default();
    let vectors = Vectors::open(&Source::file(path), cache, &progress).unwrap();
    let matches = vectors
        .best_matches(&vectors.unit(0).unwrap().unwrap(), 0..vectors.rows(), 3, &progress)
        .unwrap();
    (
        matches.iter().map(|found| vectors.word(found.row).into()).collect(),
        !progress.stage().is_empty(),
    )
}

fn cached_files(cache: &Cache) -> Vec<PathBuf> {
    fs::read_dir(cache.folder.as_ref().unwrap())
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .collect()
}

#[test]
fn a_second_opening_reads_nothing_but_a_changed_file_is_read_again() {
    for pack in [<[u8]>::to_vec, gzipped] {
        let scratch = Scratch::new();
        let (cache, path) = (cache_in(&scratch), write(&scratch, "vectors", pack(TEXT.as_bytes())));
        let (words, was_read) = nearest(&path, &cache);
        assert!(was_read && words[0] == "w0");
        assert_eq!(nearest(&path, &cache), (words, false));

        // The same length and the same time.
        write(&scratch, "vectors", pack(TEXT.replacen("w0 ", "x0 ", 1).as_bytes()));
        assert_eq!(nearest(&path, &cache).0[0], "x0");
        assert_eq!(cache.items().len(), 1, "the earlier state is gone");
    }
}

#[test]
fn damaged_cache_files_and_abandoned_drafts_are_replaced() {
    let scratch = Scratch::new();
    let (cache, path) = (cache_in(&scratch), write(&scratch, "vectors", gzipped(TEXT.as_bytes())));
    let expected = nearest(&path, &cache);
    let damages: [fn(&mut Vec<u8>); 3] =
        [|bytes| bytes.truncate(bytes.len() / 2), |bytes| bytes[5] ^= 1, Vec::clear];
    for damage in damages {
        for file in cached_files(&cache) {
            let mut bytes = fs::read(&file).unwrap();
            damage(&mut bytes);
            fs::write(file, bytes).unwrap();
        }
        let draft = scratch.write("cache/draft-killed", "half");
        assert_eq!(nearest(&path, &cache), expected);
        assert!(!draft.exists());
    }
}

#[test]
fn everything_works_without_a_writable_folder_and_for_several_users_at_once() {
    let scratch = Scratch::new();
    let (cache, path) = (cache_in(&scratch), write(&scratch, "vectors", gzipped(TEXT.as_bytes())));
    let unwritable = Cache { folder: Some(path.join("under-a-file")), ..cache.clone() };
    let expected = nearest(&path, &unwritable).0;
    std::thread::scope(|scope| {
        (0..3).for_each(|_| _ = scope.spawn(|| assert_eq!(nearest(&path, &cache).0, expected)));
        (0..20).for_each(|_| {
            std::thread::sleep(Duration::from_millis(10));
            cache.clear();
        });
    });
}

#[test]
fn the_limit_drops_the_least_recently_used_and_spares_other_files() {
    let scratch = Scratch::new();
    let mut cache = cache_in(&scratch);
    let foreign = scratch.write("cache/notes.txt", "mine");
    let paths = ["first", "second", "third"].map(|name| write(&scratch, name, &*TEXT));
    nearest(&paths[0], &cache);
    cache.limit_bytes = cache.items()[0].bytes * 5 / 2;
    for index in [1, 0, 2] {
        std::thread::sleep(Duration::from_millis(20));
        nearest(&paths[index], &cache);
    }
    let names: Vec<String> = cache
        .items()
        .iter()
        .map(|item| slantscope::files::file_name(item.source.as_ref()))
        .collect();
    assert_eq!(names, ["third", "first"]);
    cache.clear();
    assert_eq!(cached_files(&cache), [foreign]);
}
