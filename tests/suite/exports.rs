//! Figures, tables, write-ups and reports as they leave the program.
//! `tests/reference/exports.py` opens the files in other programs.

use std::io::{Cursor, Read};
use std::sync::Arc;

use calamine::{Data, Reader};
use proptest::prelude::*;
use slantscope::concepts::building::ratings;
use slantscope::concepts::{self, Study};
use slantscope::dialogue::messages;
use slantscope::jobs::Progress;
use slantscope::lists::{Entry, WordList, builtin};
use slantscope::project::inputs::Fingerprint;
use slantscope::project::{self, Project, Topic};
use slantscope::publication::{self, AtHand, examples};
use slantscope::report::drawing::{Format, Look};
use slantscope::report::figure::{Axis, Figure, Layout, Mark, Shape, Tone};
use slantscope::report::manuscript::Manuscript;
use slantscope::report::table::{Cell, Column, Row, Table};
use slantscope::report::{Block, Dataset, Report, Subject, html, prose, sheets, tabular, works};
use slantscope::vectors::Source;
use slantscope::vectors::cache::Cache;

use crate::command_line::{check_fails, json};
use crate::support::{Scratch, assert_fails, assert_says, built_in, list, random_vectors, seeded};

fn figure(text: &str, layout: Layout) -> Figure {
    let dot =
        |x: f64, tone| Mark::new(Shape::NamedDot([x, x]), tone).standing_for(Subject::word(text));
    Figure {
        title: text.into(),
        caption: text.into(),
        x: Axis::of_categories(vec![text.into(); 2]),
        y: Axis::spanning(text, [0.0, 1.0]),
        marks: vec![dot(0.0, Tone::Group(0)), dot(1.0, Tone::Group(1))],
        legend: vec![(Tone::Group(0), text.into())],
        layout,
    }
}

fn table(text: &str) -> Table {
    let columns = vec![Column::text("Word"), Column::number("d", ""), Column::number("p", "")];
    let row = Row::named(text, vec![Cell::Decimal(-0.456, 2), Cell::P(0.0004)]);
    Table::new("Effects", columns, vec![row]).with_note("Here n = 3. Click a row.")
}

fn text_of(table: &Table, format: tabular::Format) -> String {
    String::from_utf8(table.to_file(format).unwrap()).unwrap()
}

fn texts_in(xml: &str) -> Vec<String> {
    let document = roxmltree::Document::parse(xml).unwrap();
    document
        .descendants()
        .filter(|node| node.is_text())
        .filter_map(|node| node.text())
        .map(String::from)
        .collect()
}

fn document_xml(docx: Vec<u8>) -> String {
    let (mut archive, mut xml) = (zip::ZipArchive::new(Cursor::new(docx)).unwrap(), String::new());
    archive.by_name("word/document.xml").unwrap().read_to_string(&mut xml).unwrap();
    xml
}

fn manuscript(project: &Project, with_private: bool) -> slantscope::Result<Manuscript> {
    let (cache, progress) = (Cache::default(), Progress::default());
    publication::manuscript("", project, with_private, AtHand::default(), &cache, &progress)
}

/// The paper's first study alone.
fn small_project() -> Project {
    let mut project = Project::default();
    project.studies.truncate(1);
    project
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn any_text_stays_text(text in r#"[ =+@]{0,2}(\PC|[\x00-\x1f<>&"';,\\]){1,30}x"#) {
        let (printed, table) = (prose::one_line(&text), table(&text));
        prop_assert!(texts_in(&document_xml(table.to_file(tabular::Format::Word).unwrap())).contains(&printed));
        prop_assert!(texts_in(&["<a>", &html::table_to_paste(&table), "</a>"].concat()).contains(&printed));
        prop_assert!(texts_in(&figure(&text, Layout::Chart).draw(&Look::default()).svg).contains(&printed));
        let csv = table.to_file(tabular::Format::Csv).unwrap();
        let record = csv::Reader::from_reader(&csv[..]).records().next().unwrap().unwrap();
        prop_assert!(!record[0].trim_start_matches(' ').starts_with(['=', '+', '-', '@', '\t', '\r']));
        prop_assert!(text.starts_with('\'') || sheets::unguarded(&record[0]) == text);
    }

    #[test]
    fn a_figure_has_the_width_asked_for_and_all_its_labels_inside(
        width in 30_f32..300.0,
        height in proptest::option::of(30_f32..300.0),
        size in 5_f32..24.0,
        layout in proptest::sample::select(&[Layout::Chart, Layout::Rows, Layout::Network, Layout::Strip][..]),
        text in "[a-z ]{0,80}",
    ) {
        let look = Look { width_mm: Some(width), height_mm: height, text_pt: size, has_caption: true, ..Look::default() };
        let drawing = figure(&text, layout).draw(&look);
        prop_assert!((drawing.size_pt[0] * 25.4 / 72.0 - width).abs() < 0.01);
        prop_assert!(drawing.size_pt[1] * 25.4 / 72.0 > height.unwrap_or(0.0) - 0.01);
        let svg = roxmltree::Document::parse(&drawing.svg).unwrap();
        for label in svg.descendants().filter(|node| node.has_tag_name("text") && !node.has_attribute("transform")) {
            let y: f32 = label.attribute("y").unwrap().parse().unwrap();
            prop_assert!((0.0..drawing.size_pt[1]).contains(&y), "{label:?}");
        }
    }
}

#[test]
fn a_png_has_the_size_resolution_and_colours_asked_for() {
    let look = Look { width_mm: Some(50.8), height_mm: Some(63.5), dpi: 100.0, ..Look::default() };
    let figure = figure("word", Layout::Chart);
    for (is_grey, colours) in [(false, png::ColorType::Rgb), (true, png::ColorType::Grayscale)] {
        let file = figure.to_file(Format::Png, &Look { is_grey, ..look }).unwrap();
        let reader = png::Decoder::new(Cursor::new(file)).read_info().unwrap();
        let info = reader.info();
        assert_eq!(
            (info.size(), info.color_type, info.pixel_dims.unwrap().xppu),
            ((200, 250), colours, 3937)
        );
    }
    let grey = figure.draw(&Look { is_grey: true, ..look }).pixels(100.0).unwrap();
    assert!(grey.bytes.chunks(4).all(|pixel| pixel[0] == pixel[1] && pixel[1] == pixel[2]));
    let huge = Look { width_mm: Some(600.0), dpi: 2400.0, ..look };
    assert_fails(figure.to_file(Format::Png, &huge), "Lower the resolution");
}

#[test]
fn a_pdf_keeps_its_text_as_text() {
    let file = figure("50%_\\x", Layout::Chart).to_file(Format::Pdf, &Look::default()).unwrap();
    assert_says(pdf_extract::extract_text_from_mem(&file).unwrap(), "50%_\\x");
}

#[test]
fn tables_are_in_apa_form() {
    let table = table("=A|1");
    assert_eq!(text_of(&table, tabular::Format::Csv), "\u{feff}Word,d,p\n'=A|1,-0.46,< .001\n");
    assert_eq!(
        text_of(&table, tabular::Format::Markdown),
        "*Effects*\n\n| Word  |   *d* |    *p* |\n| :---- | ----: | -----: |\n| =A\\|1 | −0.46 | < .001 |\n\n*Note.* Here *n* = 3.\n"
    );
    assert_says(
        text_of(&table, tabular::Format::Latex),
        "\\midrule\n=A\\textbar{}1 & $-$0.46 & \\textless{} .001 \\tabularnewline\n\\bottomrule",
    );
    let mut workbook =
        calamine::Xlsx::new(Cursor::new(table.to_file(tabular::Format::Excel).unwrap())).unwrap();
    let sheet = workbook.worksheet_range_at(0).unwrap().unwrap();
    assert_eq!(
        sheet.rows().nth(2).unwrap(),
        [Data::String("=A|1".into()), Data::Float(-0.456), Data::Float(0.0004)]
    );
}

#[test]
fn the_write_up_follows_the_lists_and_the_result() {
    let mut targets = builtin::list("people");
    targets.entries[0].off = true;
    let removed = targets.entries.remove(1).word;
    targets.entries.extend(["nurse", "qqzzx"].map(Entry::new));
    let groups = ["men", "women"].map(|name| Arc::new(builtin::list(name)));
    let inputs = concepts::Inputs { vectors: built_in(), groups, study: Study::of(targets) };
    let report = concepts::Analysis::run(&inputs, &Progress::default()).unwrap().report;
    assert_says(&report.write_up.results[0], "were more similar to words for men (M = 0.2");
    assert_says(&report.write_up.results[0], "B = -0.03");
    assert_says(&report.write_up.results[0], "t(28) = -");
    let methods: String =
        report.write_up.methods_paragraphs().iter().map(|runs| prose::plain(runs)).collect();
    assert_says(&methods, &format!("We added “nurse” and “qqzzx”; we removed “{removed}”."));
    assert_says(
        &methods,
        "1 was excluded by choice (“people”) and 1 was left out for lack of a vector (“qqzzx”), which left 29.",
    );
    assert_says(&methods, concat!("Slantscope ", env!("CARGO_PKG_VERSION")));
    assert_says(
        report.write_up.bibtex(),
        "@article{bailey2022,\n  author = {Bailey, A. H. and Williams, A. and Cimpian, A.},",
    );
    let sizes: Vec<usize> = report.data.iter().map(|set| set.rows().len()).collect();
    assert_eq!(sizes, [29, 58, 31 + 36 + 38]);
}

#[test]
fn peoples_names_and_messages_leave_only_on_request() {
    let mut report = Report::default();
    let mut network = figure("Network", Layout::Network);
    network.marks[0].subject = Some(Subject::Person("Secret".into()));
    network.marks[0].shape = Shape::Node { at: [0.0, 0.5], size: 1.0 };
    let columns = vec![Column::text("Text").private(), Column::number("Words", "")];
    let table = Table::new("Messages", columns, vec![Row::named("Secret", vec![Cell::Count(1)])]);
    report.data.push(Dataset::of_table("messages", "", &table));
    report.blocks = vec![Block::Figures(vec![network]), Block::Tables(vec![table])];
    for (with_private, times) in [(false, 0), (true, 3)] {
        let manuscript = Manuscript::of("", report.clone()).for_export(with_private);
        let data =
            String::from_utf8(manuscript.chapters[0].report.data[0].to_csv().unwrap()).unwrap();
        assert_eq!((manuscript.to_html() + &data).matches("Secret").count(), times);
    }
}

#[test]
fn every_example_runs_on_built_in_material_and_is_written_up() {
    for project in examples::ALL.iter().map(examples::Example::project) {
        assert!(project.inputs().is_empty());
        assert!(project.list_ids().all(|id| !project.list(id).is_edited()));
        let manuscript = manuscript(&project, false).unwrap();
        for report in manuscript.chapters.iter().map(|chapter| &chapter.report) {
            assert!(
                !report.write_up.results.is_empty() && !report.write_up.methods.is_empty(),
                "{}",
                report.headline
            );
            assert!(
                report
                    .data
                    .iter()
                    .all(|set| set.rows().iter().all(|row| row.len() == set.variables.len()))
            );
        }
        let page = manuscript.to_html();
        assert!(page.contains("<svg") && page.contains("<table") && !page.contains("NaN"));
    }
}

#[test]
fn a_report_covers_what_was_worked_on_and_says_where_there_is_no_result() {
    let mut project = small_project();
    assert_eq!(project.reported_topics(), [Topic::Concepts].into());
    project.duplicate_analysis();
    project.list_mut(project::ListId::Targets(0)).entries.clear();
    let page = manuscript(&project, false).unwrap().to_html();
    assert_says(&page, "This report leaves out Measures, Words, Associations");
    assert_says(&page, "<i>t</i>(29) = 9.72");
    assert_says(&page, "Concepts: Study 1 (people): The list “people” is empty");
}

#[test]
fn run_gives_the_same_bytes_each_time_and_a_failure_leaves_them() {
    let scratch = Scratch::new();
    let mut project = small_project();
    scratch.write("paper.ron", project::render(&project).unwrap());
    let written = |folder: &str| -> Vec<Vec<u8>> {
        let options = "--figures svg,pdf,png --dpi 72 --tables xlsx,docx";
        let result = json(&scratch, &format!("run paper.ron --out {folder} {options}"));
        let names = result["files"].as_array().unwrap().iter().map(|name| name.as_str().unwrap());
        names.map(|name| std::fs::read(scratch.path(folder).join(name)).unwrap()).collect()
    };
    let first = written("one");
    std::thread::sleep(std::time::Duration::from_secs(1));
    assert!(first.len() > 15 && first == written("two"));
    assert_says(document_xml(first[1].clone()), "Words for people are closer to words for men");

    Arc::make_mut(&mut project.statements).source.file = Some("gone.csv".into());
    scratch.write("paper.ron", project::render(&project).unwrap());
    check_fails(&scratch, "run paper.ron --out one", 1, "gone.csv");
    Arc::make_mut(&mut project.statements).source.file = Some("one/data/codebook.csv".into());
    scratch.write("one/data/codebook.csv", "text\nLunch is at one.\n");
    scratch.write("paper.ron", project::render(&project).unwrap());
    check_fails(&scratch, "run paper.ron --out one", 1, "the project reads this file");
    check_fails(&scratch, "run paper.ron --out paper.ron", 1, "Name a folder");
    check_fails(&scratch, "run paper.ron --out one --figures jpeg", 2, "pdf, svg, png");
    assert_eq!(std::fs::read(scratch.path("one/report.html")).unwrap(), first[0]);
}

#[test]
fn a_log_is_reported_without_its_people_unless_they_are_asked_for() {
    let scratch = Scratch::new();
    let line = |turn: usize| {
        let speaker = ["Anna Quixley", "Maria Zorblat"][turn % 2];
        format!(
            "[2021-03-{:02}, 10:{:02}:00] {speaker}: the xylophone is his\n",
            1 + turn / 4,
            turn
        )
    };
    scratch.write("Quixley/Zorblat.txt", (0..40).map(line).collect::<String>());
    // What is wrong with a file of the folder is told too.
    scratch.write("Quixley/Zorblat.csv", "fruit,price\nquince,2\n");
    let log = scratch.path("Quixley");
    let mut project = Project::default();
    Arc::make_mut(&mut project.messages)
        .open(messages::Source { path: Some(log), ..<_>::default() });
    let exported = |with_private: bool| {
        let manuscript = manuscript(&project, with_private).unwrap();
        let data = manuscript.chapters.iter().flat_map(|chapter| &chapter.report.data);
        let data: Vec<u8> = data.flat_map(|set| set.to_csv().unwrap()).collect();
        (manuscript.to_html() + &String::from_utf8(data).unwrap()).to_lowercase()
    };
    let public = exported(false);
    assert_says(&public, "messages: log 1");
    assert_says(&public, "a file of log 1: it has no columns");
    for secret in ["quixley", "zorblat", "xylophone"] {
        assert!(!public.contains(secret), "{secret}");
    }
    assert_says(exported(true), "maria zorblat");
    assert_says(exported(true), "messages: quixley");
}

#[test]
fn raters_are_named_only_on_request() {
    let scratch = Scratch::new();
    let sheet = scratch.write(
        "ratings.csv",
        "word,Quixley,Zorblat\nkind,1,2\nkind,2,2\nbold,5,4\ncalm,4,4\nodd,99,3\n",
    );
    let mut project = Project::default();
    project.concepts_mut().raters = Arc::new(ratings::read(&sheet).unwrap());
    project.reported = Some([Topic::Measures].into());
    for with_private in [false, true] {
        let page = manuscript(&project, with_private).unwrap().to_html();
        assert_says(&page, "99 for odd by rater no. 1");
        assert_eq!(["Quixley", "Zorblat"].map(|name| page.contains(name)), [with_private; 2]);
    }
}

#[test]
fn a_debiased_set_is_reported_beside_its_own_original_and_not_a_namesake() {
    let scratch = Scratch::new();
    let [earlier, later] = [1950, 1990].map(|year| {
        Source::file(scratch.write(&format!("{year}/vectors.txt"), random_vectors(60, 8, year)))
    });
    let headline = |first: Option<&Source>| {
        let mut project = Project::default();
        project.groups = [list("women", "w0\nw1\nw2"), list("men", "w3\nw4\nw5")];
        project.studies[0] =
            Study::of(WordList::of_words("things", (10..22).map(|row| format!("w{row}"))));
        project.reported = Some([Topic::Measures].into());
        first.into_iter().chain([&later]).for_each(|set| project.use_vectors(set));
        let debiased = project.debiased_source();
        project.use_vectors(&debiased);
        let chapters = manuscript(&project, false).unwrap().chapters.into_iter();
        chapters
            .map(|chapter| chapter.report.headline)
            .find(|headline| headline.starts_with("Debiasing takes"))
            .unwrap()
    };
    assert_eq!(headline(Some(&earlier)), headline(None));
}

#[test]
fn a_folder_of_messages_is_one_row_among_the_inputs() {
    let scratch = Scratch::new();
    let logs = [1, 3].map(|day| {
        let rows = format!(
            "time,sender,recipient,text\n2020-01-0{day} 10:00,Anna,Maria,Tea?\n2020-01-0{day} 10:05,Maria,Anna,Yes.\n"
        );
        scratch.write(&format!("forum/{day}/log.csv"), &rows);
        rows
    });
    let mut project = Project::default();
    Arc::make_mut(&mut project.messages)
        .open(messages::Source { path: Some(scratch.path("forum")), ..<_>::default() });
    let whole = manuscript(&project, false).unwrap();
    let inputs = Manuscript::of("", whole.chapters.last().unwrap().report.clone()).to_html();
    assert_says(&inputs, ">Log 1<");
    assert_says(&inputs, &Fingerprint::of_bytes(logs.concat().as_bytes()).sha256[..16]);
    assert!(!whole.to_html().contains(scratch.root().to_str().unwrap()));
}

#[test]
fn a_file_that_is_no_script_is_reported_without_its_folder() {
    let scratch = Scratch::new();
    scratch.write("anna/play.fountain", include_str!("../../assets/sample.fountain"));
    scratch.write("anna/notes.txt", "Buy milk.");
    let mut project = Project::default();
    Arc::make_mut(&mut project.scripts).files =
        ["anna/play.fountain", "anna/notes.txt"].map(|name| scratch.path(name)).into();
    let problems = manuscript(&project, false).unwrap().problems();
    let left_out = problems.iter().find(|problem| problem.action == "The file was left out");
    assert_eq!(left_out.unwrap().source, "notes.txt");
}

#[test]
fn the_methods_name_only_the_checks_that_were_made() {
    let (project, vectors) = (small_project(), built_in());
    let methods = |sets: &[_]| {
        let panel = project.panel(project.study(), &vectors, sets, &Progress::default()).unwrap();
        panel.report.write_up.methods.concat()
    };
    assert_says(methods(&[]), "we repeated the analysis without masculine generics");
    let words = project.study_lists().map(|id| project.list(id).entries.clone()).concat();
    let rows = words
        .iter()
        .zip(1_u32..)
        .map(|(entry, row)| format!("{} {} {} {}\n", entry.word, row % 7 + 1, row % 5, row % 11));
    let scratch = Scratch::new();
    let other = Arc::new(scratch.vectors(rows.collect::<String>()).unwrap());
    assert_says(methods(&[other]), "we repeated the analysis on each other set of vectors");
}

#[test]
fn long_names_of_rows_are_wrapped_and_not_cut_short() {
    let names = vec!["Frequency of group words: no clear gap".into(); 9];
    let rows = Figure { y: Axis::of_categories(names), ..figure("d", Layout::Rows) };
    for width in [85.0, 120.0] {
        let svg = rows.draw(&Look { width_mm: Some(width), ..Look::default() }).svg;
        assert!(svg.contains("gap</text>") && !svg.contains('…'), "{width}");
    }
}

#[test]
fn a_reference_without_pages_has_no_gap_for_them() {
    assert!(prose::plain(&works::GARCIA.reference()).ends_with("Weblogs and Social Media."));
    assert_says(prose::plain(&works::CONDON.reference()), "Data, 10(1). https://doi.org/");
    assert!(!works::GARCIA.bibtex().contains("pages"));
}
