//! Downloads, against a server on the loopback interface.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::sync::{Arc, LazyLock, mpsc};

use md5::{Digest, Md5};
use slantscope::Error;
use slantscope::downloads::{Download, Expected};
use slantscope::jobs::Progress;

use crate::support::{Scratch, assert_fails, random_vectors};

pub static FILE: LazyLock<Vec<u8>> = LazyLock::new(|| random_vectors(50, 10, 3).into());

pub struct Request {
    /// From zero.
    pub number: usize,
    pub line: String,
    pub from: Option<usize>,
}

/// Answers each connection with `respond`. Returns its address, and where each request asked to start.
pub fn serve(
    respond: impl Fn(&Request) -> Vec<u8> + Send + 'static,
) -> (String, mpsc::Receiver<Option<usize>>) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = format!("http://{}", listener.local_addr().unwrap());
    let (sender, starts) = mpsc::channel();
    std::thread::spawn(move || {
        for (number, mut stream) in listener.incoming().flatten().take(20).enumerate() {
            let head: Vec<String> = BufReader::new(&stream)
                .lines()
                .map_while(Result::ok)
                .take_while(|line| !line.is_empty())
                .collect();
            let from = head.iter().find_map(|line| {
                line.to_lowercase()
                    .strip_prefix("range: bytes=")?
                    .trim_end_matches('-')
                    .parse()
                    .ok()
            });
            sender.send(from).ok();
            stream.write_all(&respond(&Request { number, line: head[0].clone(), from })).ok();
        }
    });
    (address, starts)
}

pub fn response(status: &str, headers: &str, body: &[u8]) -> Vec<u8> {
    [
        format!(
            "HTTP/1.1 {status}\r\nConnection: close\r\n{headers}Content-Length: {}\r\n\r\n",
            body.len()
        )
        .as_bytes(),
        body,
    ]
    .concat()
}

fn ranged(file: &[u8], tag: &str, from: Option<usize>) -> Vec<u8> {
    let tag = format!("ETag: \"{tag}\"\r\n");
    match from {
        None => response("200 OK", &tag, file),
        Some(from) => response(
            "206 Partial Content",
            &format!("{tag}Content-Range: bytes {from}-{}/{}\r\n", file.len() - 1, file.len()),
            &file[from..],
        ),
    }
}

/// Drops the connection so that 1,000 bytes of the file are missing.
fn dropped(mut response: Vec<u8>) -> Vec<u8> {
    response.truncate(response.len() - 1_000);
    response
}

fn download(address: &str, scratch: &Scratch) -> Download {
    Download {
        address: format!("{address}/vectors.txt"),
        path: scratch.path("vectors.txt"),
        expected: Expected::About(5_000),
    }
}

fn files_in(scratch: &Scratch) -> usize {
    scratch.root().read_dir().unwrap().count()
}

#[track_caller]
fn check_fetches(
    respond: impl Fn(&Request) -> Vec<u8> + Send + 'static,
    expected_starts: &[Option<usize>],
) {
    let (scratch, (address, starts)) = (Scratch::new(), serve(respond));
    let download = download(&address, &scratch);
    download.fetch(&Progress::default()).unwrap();
    assert!(std::fs::read(&download.path).unwrap() == *FILE && files_in(&scratch) == 1);
    assert_eq!(starts.try_iter().collect::<Vec<Option<usize>>>(), expected_starts);
}

#[test]
fn redirects_are_followed_and_a_dropped_connection_is_resumed() {
    let rest = Some(FILE.len() - 1_000);
    let respond = |request: &Request| match request.number {
        _ if !request.line.contains("/moved") => response("302 Found", "Location: /moved\r\n", b""),
        1 => dropped(ranged(&FILE, "one", None)),
        _ => ranged(&FILE, "one", request.from),
    };
    check_fetches(respond, &[None, None, rest, rest]);
}

#[test]
fn a_server_that_ignores_ranges_or_has_a_new_file_starts_over() {
    let rest = Some(FILE.len() - 1_000);
    check_fetches(
        |request| {
            if request.number == 0 {
                dropped(ranged(&FILE, "one", None))
            } else {
                ranged(&FILE, "one", None)
            }
        },
        &[None, rest],
    );
    let old = vec![b'x'; FILE.len()];
    check_fetches(
        move |request| {
            if request.number == 0 {
                dropped(ranged(&old, "old", None))
            } else {
                ranged(&FILE, "new", request.from)
            }
        },
        &[None, rest, None],
    );
}

#[test]
fn a_cancelled_download_resumes_later() {
    let (scratch, progress) = (Scratch::new(), Arc::new(Progress::default()));
    let cancel = Arc::clone(&progress);
    let (address, starts) = serve(move |request| {
        cancel.cancel();
        if request.number == 0 {
            dropped(ranged(&FILE, "one", None))
        } else {
            ranged(&FILE, "one", request.from)
        }
    });
    let download = download(&address, &scratch);
    assert!(matches!(download.fetch(&progress), Err(Error::Cancelled)) && !download.path.exists());
    std::fs::write(download.partial_path(), &FILE[..700]).unwrap();
    std::fs::write(
        download.path.with_added_extension("version"),
        format!("Some(\"\\\"one\\\"\") Some({})", FILE.len()),
    )
    .unwrap();
    download.fetch(&Progress::default()).unwrap();
    assert!(std::fs::read(&download.path).unwrap() == *FILE);
    assert_eq!(starts.try_iter().collect::<Vec<Option<usize>>>(), [None, Some(700)]);
}

#[test]
fn error_pages_and_lack_of_space_leave_nothing_behind() {
    let cases = [
        (response("404 Not Found", "", b"gone"), "404 Not Found"),
        (response("200 OK", "Content-Type: text/html\r\n", b"Please sign in"), "web page"),
        (response("200 OK", "", b"<!doctype html><p>Quota exceeded"), "web page"),
        (b"HTTP/1.1 200 OK\r\nContent-Length: 9000000000000000000\r\n\r\n".into(), "is free"),
        (Vec::new(), "the download failed"),
    ];
    for (answer, cause) in cases {
        let (scratch, (address, _)) = (Scratch::new(), serve(move |_| answer.clone()));
        assert_fails(download(&address, &scratch).fetch(&Progress::default()), cause);
        assert_eq!(files_in(&scratch), 0, "after “{cause}”");
    }
}

#[test]
fn a_published_checksum_must_match() {
    let (scratch, (address, _)) =
        (Scratch::new(), serve(|request| ranged(&FILE, "one", request.from)));
    let fetch = |md5: String| {
        Download {
            expected: Expected::Exactly { bytes: FILE.len() as u64, md5 },
            ..download(&address, &scratch)
        }
        .fetch(&Progress::default())
    };
    assert_fails(fetch("0".repeat(32)), "checksum");
    assert_eq!(files_in(&scratch), 0);
    fetch(Md5::digest(&*FILE).iter().map(|byte| format!("{byte:02x}")).collect()).unwrap();
}
