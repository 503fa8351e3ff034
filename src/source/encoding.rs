//! Bytes to text, and what to say of bytes that are none.

use std::io::{Cursor, Read, Seek};

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use file_format::FileFormat;

use super::Problem;

const AS_TEXT: &str = "save it as plain text, in UTF-8, as Notepad does";
const AS_CSV: &str = "if it is a roster, save it as \"CSV UTF-8\"; any other file must be plain text";
const AS_EITHER: &str = "save a roster as \"CSV UTF-8\", and any other file as plain text";

/// A file's encoding, and the length of its byte order mark.
pub fn encoding_of(bytes: &[u8]) -> (&'static Encoding, usize) {
    let unmarked = || utf_16(bytes).unwrap_or(if str::from_utf8(bytes).is_ok() { UTF_8 } else { WINDOWS_1252 });
    Encoding::for_bom(bytes).unwrap_or_else(|| (unmarked(), 0))
}

/// Recognizes UTF-16 that has no byte order mark. Our keys and columns are ASCII, so many of its pairs of bytes hold
/// one zero, while text in any other encoding has no zeros.
fn utf_16(bytes: &[u8]) -> Option<&'static Encoding> {
    let pairs = bytes.as_chunks::<2>().0;
    let count = |zero: usize| pairs.iter().filter(|pair| pair[zero] == 0 && pair[1 - zero] != 0).count();
    let (count, encoding) = [(count(0), UTF_16BE), (count(1), UTF_16LE)].into_iter().max_by_key(|(count, _)| *count)?;
    (count > 4 && count * 8 > pairs.len()).then_some(encoding)
}

/// The text of the file `name`, with its line ends as they are.
pub fn decode(bytes: &[u8], name: &str) -> Result<String, Problem> {
    refuse_foreign(Cursor::new(bytes.trim_ascii_start()), name)?;
    let (encoding, mark) = encoding_of(bytes);
    let text = encoding.decode_without_bom_handling_and_without_replacement(&bytes[mark..]);
    let is_mixed = if encoding == UTF_8 { text.is_none() } else { encoding == WINDOWS_1252 && holds_utf_8(bytes) };
    match text {
        _ if is_mixed && !bytes.contains(&0) => {
            let sound = bytes.utf8_chunks().next().map_or("", |chunk| chunk.valid());
            let line = with_plain_line_ends(sound).matches('\n').count() + 1;
            let cause = format!("{name} mixes two encodings: line {line} is not UTF-8, as other parts are");
            Err(Problem::new(cause, "open it, type again the letters that look wrong, and save it in UTF-8"))
        }
        Some(text) if !text.contains('\0') => Ok(text.into_owned()),
        _ => Err(Problem::new(format!("{name} is not a text file"), AS_TEXT)),
    }
}

/// Whether `bytes` have an accented letter or a curly quote in UTF-8. Read as Windows-1252, `ö` would be `Ã¶`.
pub fn holds_utf_8(bytes: &[u8]) -> bool {
    let is_usual = |letter| matches!(letter, 'À'..='ÿ' | '\u{2010}'..='\u{2026}');
    bytes.utf8_chunks().any(|chunk| chunk.valid().contains(is_usual))
}

pub fn with_plain_line_ends(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}

/// Names what an office program saves when it is not told to save text.
pub fn refuse_foreign(mut file: impl Read + Seek, name: &str) -> Result<(), Problem> {
    let mut start = [0; 4];
    if file.read_exact(&mut start).and_then(|()| file.rewind()).is_err() {
        return Ok(());
    }
    let (kind, fix) = match FileFormat::from_reader(file).unwrap_or_default() {
        FileFormat::OpendocumentSpreadsheet | FileFormat::OpendocumentSpreadsheetTemplate => {
            ("a LibreOffice workbook", AS_CSV)
        }
        FileFormat::OpendocumentText | FileFormat::OpendocumentTextTemplate => ("a LibreOffice document", AS_TEXT),
        FileFormat::OfficeOpenXmlDocument | FileFormat::MicrosoftWordDocument => ("a Word file", AS_TEXT),
        FileFormat::OfficeOpenXmlSpreadsheet | FileFormat::MicrosoftExcelSpreadsheet => ("an Excel workbook", AS_CSV),
        FileFormat::RichTextFormat => ("a rich text file (RTF)", AS_TEXT),
        FileFormat::PortableDocumentFormat => ("a PDF file", "copy its text into an editor such as Notepad"),
        FileFormat::HypertextMarkupLanguage | FileFormat::ExtensibleMarkupLanguage => {
            ("a web page or an XML file", AS_EITHER)
        }
        // The two containers that office files use, also when they are cut short.
        _ if matches!(&start, b"PK\x03\x04" | b"\xd0\xcf\x11\xe0") => {
            ("a workbook, a document or an archive", AS_EITHER)
        }
        _ if matches!(&start, b"\xff\xfe\0\0" | b"\0\0\xfe\xff") => ("in UTF-32", AS_TEXT),
        _ => return Ok(()),
    };
    Err(Problem::new(format!("{name} is {kind}, and cannot be read as text"), fix))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn common_encodings_give_the_same_text() {
        for bytes in [
            &b"Pl\xc3\xb6tz"[..],
            b"\xef\xbb\xbfPl\xc3\xb6tz",
            b"Pl\xf6tz",
            b"\xff\xfeP\0l\0\xf6\0t\0z\0",
            b"P\0l\0\xf6\0t\0z\0",
            b"\0P\0l\0\xf6\0t\0z",
        ] {
            assert_eq!(decode(bytes, "a").unwrap(), "Plötz");
        }
        // Other formats start with these, or may have them near their start.
        for text in ["true = 1", "MZ,brigadier", "BM,brigadier", "# From the %PDF-1.7 of the rules"] {
            assert_eq!(decode(text.as_bytes(), "a").unwrap(), text);
        }
        assert!(decode(b"\x89PNG\0\0", "a").is_err());
    }

    #[test]
    fn windows_1252_that_happens_to_be_utf_8_in_part_is_not_mixed() {
        assert_eq!(decode(b"\x84Strau\xdf\x93, \xabCond\xe9\xa0\xbb", "a").unwrap(), "„Strauß“, «Condé\u{a0}»");
    }
}
