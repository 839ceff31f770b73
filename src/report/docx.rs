//! A manuscript as a Word document, with real styles, tables and caption numbers.

use std::io::{Cursor, Write};

use rayon::prelude::*;

use super::html::escaped;
use super::manuscript::{Manuscript, Part, TEXT_WIDTH_MM};
use super::prose::{self, Run, Style};
use super::table::Table;
use crate::jobs::Progress;
use crate::{Error, Result};

const DPI: f32 = 300.0;
/// Word grows slow on long tables, and a reader does not page through them.
const MOST_LISTED_ROWS: usize = 40;
const MOST_ROWS: usize = 2_000;
const TABLE_PT: f32 = 10.0;
/// About as many characters of that size as fit between the margins.
const LINE_CHARS: f32 = 82.0;
const TWIPS_PER_MM: f32 = 1440.0 / 25.4;
const EMU_PER_PT: f32 = 12_700.0;

const HEAD: &str = r#"<?xml version="1.0" encoding="UTF-8" standalone="yes"?>"#;
const SCHEMAS: &str = "http://schemas.openxmlformats.org";

fn runs(runs: &[Run], size_pt: Option<f32>) -> String {
    let size =
        size_pt.map_or(String::new(), |size| format!(r#"<w:sz w:val="{}"/>"#, (2.0 * size) as u32));
    let set = |run: &Run| {
        let format = match run.style {
            Style::Plain => size.clone(),
            Style::Italic => format!("<w:i/>{size}"),
            Style::Subscript => format!(r#"{size}<w:vertAlign w:val="subscript"/>"#),
        };
        format!(
            r#"<w:r><w:rPr>{format}</w:rPr><w:t xml:space="preserve">{}</w:t></w:r>"#,
            escaped(&run.text)
        )
    };
    runs.iter().map(set).collect()
}

fn paragraph(style: &str, format: &str, content: &str) -> String {
    format!(r#"<w:p><w:pPr><w:pStyle w:val="{style}"/>{format}</w:pPr>{content}</w:p>"#)
}

/// Its number is a field, so that Word can refer to it and count anew.
fn caption(kind: &str, number: usize, title: &str) -> String {
    let [kind_run, number] =
        [format!("{kind} "), number.to_string()].map(|text| runs(&[Run::plain(text)], None));
    let label = format!(
        r#"{kind_run}<w:fldSimple w:instr=" SEQ {kind} \* ARABIC ">{number}</w:fldSimple>"#
    );
    let title = (!title.is_empty())
        .then(|| paragraph("CaptionTitle", "", &runs(&prose::runs(title), None)));
    paragraph("Caption", "", &label) + &title.unwrap_or_default()
}

fn note(note: Option<Vec<Run>>) -> String {
    paragraph("Note", "", &runs(&note.unwrap_or_default(), None))
}

fn table(table: &Table) -> String {
    let fit = table.fit(LINE_CHARS);
    let size = (fit.scale < 1.0).then_some((fit.scale * TABLE_PT).max(5.0));
    let widths: Vec<u32> = fit
        .columns
        .iter()
        .map(|width| (width.share * TEXT_WIDTH_MM * TWIPS_PER_MM) as u32)
        .collect();
    let rule =
        |side: &str| format!(r#"<w:{side} w:val="single" w:sz="6" w:space="0" w:color="000000"/>"#);
    // A short table stays on one page, and with its note.
    let keep = if fit.lines < 25 { "<w:keepNext/>" } else { "" };
    let line = |cells: Vec<Vec<Run>>, is_header: bool| {
        let (repeat, format) = match is_header {
            true => (
                "<w:tblHeader/>",
                format!(
                    r#"<w:tcBorders>{}</w:tcBorders><w:vAlign w:val="bottom"/>"#,
                    rule("bottom")
                ),
            ),
            false => ("", String::new()),
        };
        let keep = if is_header { "<w:keepNext/>" } else { keep };
        let cells = cells.iter().zip(&table.columns).zip(&widths).map(|((cell, column), width)| {
            let side = if column.is_numeric { r#"<w:jc w:val="right"/>"# } else { "" };
            let text = paragraph("TableText", &format!("{keep}{side}"), &runs(cell, size));
            format!(
                r#"<w:tc><w:tcPr><w:tcW w:w="{width}" w:type="dxa"/>{format}</w:tcPr>{text}</w:tc>"#
            )
        });
        format!("<w:tr><w:trPr><w:cantSplit/>{repeat}</w:trPr>{}</w:tr>", cells.collect::<String>())
    };
    format!(
        r#"<w:tbl><w:tblPr><w:tblW w:w="{}" w:type="dxa"/><w:tblBorders>{}{}</w:tblBorders><w:tblLayout w:type="fixed"/><w:tblCellMar><w:left w:w="70" w:type="dxa"/><w:right w:w="70" w:type="dxa"/></w:tblCellMar></w:tblPr><w:tblGrid>{}</w:tblGrid>{}{}</w:tbl>{}"#,
        widths.iter().sum::<u32>(),
        rule("top"),
        rule("bottom"),
        widths.iter().map(|width| format!(r#"<w:gridCol w:w="{width}"/>"#)).collect::<String>(),
        line(table.header_runs(), true),
        table.rows.iter().map(|row| line(row.runs(), false)).collect::<String>(),
        note(table.note_runs())
    )
}

fn picture(number: usize, size_pt: [f32; 2], description: &str) -> String {
    // A tall figure shrinks to one page.
    let [cx, cy] = size_pt.map(|side| (side * (600.0 / size_pt[1]).min(1.0) * EMU_PER_PT) as u64);
    let drawing = format!(
        r#"<w:r><w:drawing><wp:inline><wp:extent cx="{cx}" cy="{cy}"/><wp:docPr id="{number}" name="Figure {number}" descr="{}"/><a:graphic><a:graphicData uri="{SCHEMAS}/drawingml/2006/picture"><pic:pic><pic:nvPicPr><pic:cNvPr id="{number}" name="figure-{number}.png"/><pic:cNvPicPr/></pic:nvPicPr><pic:blipFill><a:blip r:embed="figure{number}"/><a:stretch><a:fillRect/></a:stretch></pic:blipFill><pic:spPr><a:xfrm><a:off x="0" y="0"/><a:ext cx="{cx}" cy="{cy}"/></a:xfrm><a:prstGeom prst="rect"><a:avLst/></a:prstGeom></pic:spPr></pic:pic></a:graphicData></a:graphic></wp:inline></w:drawing></w:r>"#,
        escaped(description)
    );
    paragraph("Body", "<w:keepNext/>", &drawing)
}

impl Manuscript {
    pub fn to_docx(&self, progress: &Progress) -> Result<Vec<u8>> {
        let parts = self.parts();
        progress.begin("Setting the document", parts.len() as u64);
        let set = parts.par_iter().map(|part| {
            progress.advance(1)?;
            Ok(match *part {
                Part::Text(role, ref text) => {
                    (paragraph(&format!("{role:?}"), "", &runs(text, None)), None)
                }
                Part::PageBreak => (r#"<w:p><w:r><w:br w:type="page"/></w:r></w:p>"#.into(), None),
                Part::Figure(number, figure) => {
                    let drawing = self.draw(figure);
                    progress.check()?;
                    let picture = picture(
                        number,
                        drawing.size_pt,
                        &format!("{} {}", figure.name(), figure.printed_caption(self.is_grey)),
                    );
                    (
                        caption("Figure", number, figure.name())
                            + &picture
                            + &note(self.note_on(figure)),
                        Some(drawing.png(DPI)?),
                    )
                }
                Part::Table(number, own) => {
                    let abridged =
                        own.abridged(if own.is_listing { MOST_LISTED_ROWS } else { MOST_ROWS });
                    (caption("Table", number, &own.title) + &table(&abridged), None)
                }
            })
        });
        let (body, pictures): (String, Vec<Option<Vec<u8>>>) =
            set.collect::<Result<Vec<_>>>()?.into_iter().unzip();
        let title = paragraph("Title", "", &runs(&[Run::plain(&self.title)], None));
        package(&(title + &body), pictures.into_iter().flatten().collect())
    }
}

impl Table {
    pub(super) fn to_docx(&self) -> Result<Vec<u8>> {
        package(&(caption("Table", 1, &self.title) + &table(self)), Vec::new())
    }
}

fn relationships(links: impl IntoIterator<Item = [String; 3]>) -> String {
    let links = links.into_iter().map(|[id, kind, target]| {
        format!(r#"<Relationship Id="{id}" Type="{SCHEMAS}/officeDocument/2006/relationships/{kind}" Target="{target}"/>"#)
    });
    format!(
        r#"{HEAD}<Relationships xmlns="{SCHEMAS}/package/2006/relationships">{}</Relationships>"#,
        links.collect::<String>()
    )
}

/// The pictures are those of figure 1, 2 and so on.
fn package(body: &str, pictures: Vec<Vec<u8>>) -> Result<Vec<u8>> {
    const PARTS: [&str; 3] = ["styles", "settings", "footer"];
    let word = format!(r#"xmlns:w="{SCHEMAS}/wordprocessingml/2006/main""#);
    let types = [("document", "document.main")].into_iter().chain(PARTS.map(|part| (part, part))).map(|(part, kind)| {
        format!(r#"<Override PartName="/word/{part}.xml" ContentType="application/vnd.openxmlformats-officedocument.wordprocessingml.{kind}+xml"/>"#)
    });
    let links = PARTS
        .map(|part| [part.into(), part.into(), format!("{part}.xml")])
        .into_iter()
        .chain((1..=pictures.len()).map(|number| {
            [format!("figure{number}"), "image".into(), format!("media/figure-{number}.png")]
        }));
    let page_number = paragraph(
        "Note",
        r#"<w:jc w:val="center"/>"#,
        r#"<w:fldSimple w:instr=" PAGE "><w:r><w:t>1</w:t></w:r></w:fldSimple>"#,
    );
    let texts = [
        (
            "[Content_Types].xml",
            format!(
                r#"{HEAD}<Types xmlns="{SCHEMAS}/package/2006/content-types"><Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/><Default Extension="xml" ContentType="application/xml"/><Default Extension="png" ContentType="image/png"/>{}</Types>"#,
                types.collect::<String>()
            ),
        ),
        (
            "_rels/.rels",
            relationships([["document", "officeDocument", "word/document.xml"].map(String::from)]),
        ),
        (
            "word/document.xml",
            format!(
                r#"{HEAD}<w:document {word} xmlns:r="{SCHEMAS}/officeDocument/2006/relationships" xmlns:wp="{SCHEMAS}/drawingml/2006/wordprocessingDrawing" xmlns:a="{SCHEMAS}/drawingml/2006/main" xmlns:pic="{SCHEMAS}/drawingml/2006/picture"><w:body>{body}<w:sectPr><w:footerReference w:type="default" r:id="footer"/><w:pgSz w:w="11906" w:h="16838"/><w:pgMar w:top="1417" w:right="1417" w:bottom="1417" w:left="1417" w:header="708" w:footer="708" w:gutter="0"/></w:sectPr></w:body></w:document>"#
            ),
        ),
        ("word/_rels/document.xml.rels", relationships(links)),
        ("word/styles.xml", include_str!("../../assets/word-styles.xml").into()),
        (
            "word/settings.xml",
            format!(
                r#"{HEAD}<w:settings {word}><w:compat><w:compatSetting w:name="compatibilityMode" w:uri="http://schemas.microsoft.com/office/word" w:val="15"/></w:compat></w:settings>"#
            ),
        ),
        ("word/footer.xml", format!("{HEAD}<w:ftr {word}>{page_number}</w:ftr>")),
    ];
    let zipped = || -> zip::result::ZipResult<Vec<u8>> {
        let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
        // With no time in it, the same content gives the same bytes.
        let options =
            zip::write::SimpleFileOptions::default().last_modified_time(zip::DateTime::default());
        for (name, text) in &texts {
            archive.start_file(*name, options)?;
            archive.write_all(text.as_bytes())?;
        }
        for (picture, number) in pictures.iter().zip(1..) {
            archive.start_file(
                format!("word/media/figure-{number}.png"),
                options.compression_method(zip::CompressionMethod::Stored),
            )?;
            archive.write_all(picture)?;
        }
        Ok(archive.finish()?.into_inner())
    };
    zipped().map_err(|error| Error::new(format!("the document could not be packed ({error}).")))
}
