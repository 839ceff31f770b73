use super::*;
use crate::statements::models::lexicon::Lexicon;

#[test]
fn a_saved_model_loads_as_it_was_and_holds_no_text() {
    let (toy, folder) = (Toy::new(), tempfile::tempdir().unwrap());
    let path = folder.path().join("model");
    for version in [Version::V1a, Version::V1b, Version::V2, Version::V3b, Version::V4a] {
        let model = toy.model(version);
        model.save(&path).unwrap();
        assert!(is_model(&path));
        assert_eq!(Model::load(&path).unwrap(), model);
        let bytes = std::fs::read(&path).unwrap();
        assert!(!FILLERS.iter().any(|word| String::from_utf8_lossy(&bytes).contains(word)));
    }
}

/// The file holds a V4a of the size that unit tests use.
#[test]
fn a_model_of_format_1_still_scores_as_it_did() {
    let model = Model::from_bytes(include_bytes!("format-1.bin")).unwrap();
    assert!((Toy::new().score(&model, "Zib, the plan!").unwrap() - 0.437_016).abs() < 1e-6);
    assert!(model.was_trained_on("zib shelf train"));
}

#[test]
fn other_files_are_no_models() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("notes.model");
    assert!(!is_model(&path) && !is_model(folder.path()));
    std::fs::write(&path, "SLANT").unwrap();
    assert!(!is_model(&path));
    assert_refused(Model::load(&path), "notes.model: this is not a Slantscope model");
}

#[test]
fn newer_cut_and_altered_files_are_refused() {
    let bytes = Toy::new().model(Version::V1a).to_bytes().unwrap();
    for place in 0..bytes.len() {
        assert_refused(Model::from_bytes(&bytes[..place]), "damaged");
        let mut altered = bytes.clone();
        altered[place] ^= 2;
        let is_version = (8..12).contains(&place);
        assert_refused(Model::from_bytes(&altered), if is_version { "newer" } else { "damaged" });
    }
}

#[test]
fn a_right_checksum_does_not_vouch_for_sizes() {
    let toy = Toy::new();
    for version in [Version::V1a, Version::V1b, Version::V4b] {
        let mut model = toy.model(version);
        let Lexicon::Frozen(fingerprint) = &mut model.lexicon else { panic!("{version}") };
        fingerprint.dims = 1;
        assert_refused(Model::from_bytes(&model.to_bytes().unwrap()), "damaged");
    }
    // The weights claim four thousand million numbers.
    let bytes = toy.model(Version::V1a).to_bytes().unwrap();
    let list = memchr::memmem::find(&bytes, b"data\x94").unwrap() + 4;
    let body = [&bytes[20..list], b"\xdd\xff\xff\xff\xff", &bytes[list + 1..]].concat();
    let checksum = xxhash_rust::xxh3::xxh3_64(&body).to_le_bytes();
    assert_refused(Model::from_bytes(&[&bytes[..12], &checksum, &body].concat()), "damaged");
}

/// Random damage to a network of the real size would hit little but its weights.
#[test]
fn no_change_to_the_shape_of_a_saved_network_panics() {
    let (toy, (start, body)) = (Toy::new(), include_bytes!("format-1.bin").split_at(20));
    let (mut place, mut refused) = (0, 0);
    while let Some(&byte) = body.get(place) {
        // MessagePack's mark for a float, which has four bytes after it.
        if byte == 0xca {
            place += 5;
            continue;
        }
        for other in [byte.wrapping_add(1), byte.wrapping_sub(1)] {
            let body = [&body[..place], &[other], &body[place + 1..]].concat();
            let checksum = xxhash_rust::xxh3::xxh3_64(&body).to_le_bytes();
            match Model::from_bytes(&[&start[..12], &checksum, &body].concat()) {
                Ok(model) => _ = model.scores(&["Zib, the plan!"], &toy.0, &Progress::default()),
                Err(_) => refused += 1,
            }
        }
        place += 1;
    }
    assert!(refused > 100, "{refused}");
}

#[test]
fn deep_nesting_is_refused_within_a_small_stack() {
    let body = [b"\x81\xa1x".repeat(1_000), vec![0]].concat();
    let checksum = xxhash_rust::xxh3::xxh3_64(&body).to_le_bytes();
    let bytes = [&b"SLANTMDL\x01\0\0\0"[..], &checksum, &body].concat();
    let thread = std::thread::Builder::new().stack_size(1 << 19);
    assert_refused(
        thread.spawn(move || Model::from_bytes(&bytes)).unwrap().join().unwrap(),
        "damaged",
    );
}
