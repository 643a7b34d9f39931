//! A sweep for a spreadsheet: the plain keys of the JSON, one row a report.

use super::{Report, Sweep};
use serde_json::Value;

impl Sweep {
    pub fn csv(&self) -> Vec<u8> {
        let mut writer = csv::Writer::from_writer(Vec::new());
        for (number, report) in self.reports.iter().enumerate() {
            let (keys, cells): (Vec<String>, Vec<String>) = columns(report).into_iter().unzip();
            let rows = (number == 0).then_some(keys).into_iter().chain([cells]);
            rows.for_each(|row| writer.write_record(row).expect("every report has the same keys"));
        }
        writer.into_inner().expect("writing to memory succeeds")
    }
}

fn columns(report: &Report) -> Vec<(String, String)> {
    let Ok(Value::Object(keys)) = serde_json::to_value(report) else { unreachable!("a report is an object") };
    let mut columns = Vec::new();
    for (key, value) in keys.into_iter().filter(|(key, _)| key != "name") {
        match value {
            Value::Array(_) => {}
            Value::Object(inner) => {
                columns.extend(inner.into_iter().map(|(name, value)| (format!("{key}_{name}"), cell(value))))
            }
            value => columns.push((key, cell(value))),
        }
    }
    columns.push(("within_bounds".to_string(), report.within_bounds().to_string()));
    columns
}

fn cell(value: Value) -> String {
    match value {
        Value::Null => String::new(),
        // A spreadsheet would run it as a formula.
        Value::String(text) if text.trim_start().starts_with(['=', '+', '-', '@']) => format!("'{text}"),
        Value::String(text) => text,
        other => other.to_string(),
    }
}
