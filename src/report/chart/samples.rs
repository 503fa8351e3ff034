//! Charts for the tests, of any size, with any names and values.

use super::*;

pub const LONG: &str = "Général de division Étienne-Marie-Antoine Champion, comte de Nansouty et d’Ærøskøbing";
pub const HOSTILE: [&str; 2] = ["</script><img src=x>", "O'Hara & \"Sons\""];

/// Where a sample's text and numbers come from.
#[derive(Clone, Copy)]
pub struct SampleData<'a> {
    pub name: &'a dyn Fn(usize) -> String,
    pub value: &'a dyn Fn(usize) -> f64,
}

pub const PLAIN: SampleData = SampleData { name: &plain_name, value: &wave };

pub fn plain_name(index: usize) -> String {
    let names = ["Ashby", "Col. von Blücher", "Cautious", "Brig. Gen. Sir Henry Fotheringay", "Ségur", "Rash", "Ney"];
    let name = names[index % names.len()];
    if index < names.len() { name.to_owned() } else { format!("{name} {}", index / names.len() + 1) }
}

/// Shares that vary smoothly with the last three digits of the index, and jump with the rest.
pub fn wave(index: usize) -> f64 {
    0.5 + 0.42 * ((index % 1000) as f64 / 9.0 + (index / 1000) as f64 * 0.83).sin()
}

impl SampleData<'_> {
    fn chart(self, plot: Plot) -> Chart {
        let note = "Whiskers and bands are 95% intervals. The same dice were rolled for each variant. ".repeat(4);
        let title = format!("{} wins 62% of the battles, and the weakest brigadier costs the most", (self.name)(0));
        Chart { title, subtitle: format!("{}, from 10,000 battles", (self.name)(1)), note, plot }
    }

    fn mark(self, index: usize) -> Mark {
        let value = (self.value)(index);
        Mark { value, low: value - 0.03, high: value + 0.03 }
    }

    fn axis(self, index: usize, names: usize) -> Axis {
        Axis { label: (self.name)(index), names: (0..names).map(self.name).collect(), ..Axis::default() }
    }

    fn shares(self) -> Axis {
        Axis { percent: true, guides: vec![0.5], ..self.axis(3, 0) }
    }

    fn panels<T>(self, count: usize, content: impl Fn(usize) -> T) -> Vec<Panel<T>> {
        let heading = |index| if count == 1 { String::new() } else { (self.name)(index) };
        (0..count).map(|index| Panel { heading: heading(index), content: content(index) }).collect()
    }

    /// Every second axis is of differences.
    pub fn rows(self, groups: usize, rows: usize, axes: usize, bars: bool) -> Chart {
        let mark = |row: usize, axis: usize| {
            let Mark { value, low, high } = self.mark((row + axis) * 1000);
            let shift = (axis % 2) as f64 / 2.0;
            (row % 5 != 4).then_some(Mark { value: value - shift, low: low - shift, high: high - shift })
        };
        let row = |index: usize| Row {
            label: (self.name)(index),
            detail: if index % 3 == 1 { (self.name)(index + 1) } else { String::new() },
            ink: Ink::Series(index % 2),
            marks: (0..axes).map(|axis| mark(index, axis)).collect(),
            missing: "never engaged".to_owned(),
            second: index.is_multiple_of(3).then(|| (Mark::exact((self.value)(index * 1000 + 2)), Ink::Series(4))),
            reference: index.is_multiple_of(2).then(|| (self.value)(index * 1000 + 1)),
        };
        let differences = Axis { signed: true, guides: vec![0.0], ..self.shares() };
        self.chart(Plot::Rows(Rows {
            trails: false,
            axes: [self.shares(), differences].into_iter().cycle().take(axes).collect(),
            bars,
            groups: self.panels(groups, |group| (group * rows..(group + 1) * rows).map(row).collect()),
            legend: (0..2).map(|index| ((self.name)(index), Ink::Series(index))).collect(),
            reference: "Exact odds".to_owned(),
        }))
    }

    pub fn lines(self, panels: usize, lines: usize, points: usize, named: bool) -> Chart {
        let line = |panel: usize, index: usize| Line {
            name: (self.name)(index),
            ink: if lines == 5 { Ink::Step(index, lines) } else { Ink::Series(index) },
            dashed: index == 2,
            points: (0..points).map(|x| (x as f64, self.mark((panel + index) * 1000 + x))).collect(),
        };
        self.chart(Plot::Lines(Lines {
            x: Axis { whole: true, ..self.axis(2, if named { points } else { 0 }) },
            y: self.shares(),
            panels: self.panels(panels, |panel| (0..lines).map(|index| line(panel, index)).collect()),
        }))
    }

    pub fn columns(self, panels: usize, layers: usize, columns: usize, named: bool) -> Chart {
        let layer = |panel: usize, index: usize| Layer {
            name: (self.name)(index),
            ink: if layers == 5 { Ink::Step(index, layers) } else { Ink::Series(index) },
            points: (0..columns).map(|x| (x as f64, self.mark((panel + index) * 1000 + x))).collect(),
        };
        self.chart(Plot::Columns(Columns {
            x: self.axis(2, if named { columns } else { 0 }),
            y: self.axis(3, 0),
            panels: self.panels(panels, |panel| (0..layers).map(|index| layer(panel, index)).collect()),
        }))
    }

    pub fn heat(self, panels: usize, rows: usize, columns: usize, diverging: bool) -> Chart {
        let cell = |panel: usize, row: usize, column: usize| {
            let value = (self.value)(panel * 1000 + row * 3 + column * 2);
            let detail = format!("{:.0}–{:.0}", value * 100.0 - 2.0, value * 100.0 + 2.0);
            ((row, column) != (1, 0)).then(|| HeatCell { value, text: format!("{:.0}%", value * 100.0), detail })
        };
        let grid = |panel| (0..rows).map(|row| (0..columns).map(|column| cell(panel, row, column)).collect()).collect();
        self.chart(Plot::Heat(Heat {
            x: self.axis(2, columns),
            y: self.axis(5, rows),
            scale: Axis { guides: Vec::from_iter(diverging.then_some(0.5)), ..self.shares() },
            panels: self.panels(panels, grid),
        }))
    }

    /// Each kind at the sizes that a run usually has.
    pub fn usual(self) -> Vec<Chart> {
        vec![
            self.rows(2, 4, 1, true),
            self.rows(1, 6, 2, false),
            self.rows(1, 5, 3, true),
            self.rows(2, 3, 6, true),
            self.lines(1, 5, 16, false),
            self.lines(4, 2, 5, true),
            self.lines(10, 3, 30, false),
            self.lines(1, 2, 1, false),
            self.columns(1, 1, 24, false),
            self.columns(8, 5, 12, false),
            self.heat(1, 5, 7, true),
            self.heat(6, 4, 5, false),
        ]
    }

    /// Each kind at its smallest and its largest.
    pub fn extreme(self) -> Vec<Chart> {
        vec![
            self.rows(1, 1, 1, false),
            self.rows(8, 16, 6, false),
            self.rows(1, 3, 9, true),
            self.lines(1, 20, 200, false),
            self.lines(128, 2, 12, true),
            self.lines(1, 2, 200, true),
            self.columns(1, 1, 1, true),
            self.columns(1, 20, 200, false),
            self.columns(128, 20, 6, false),
            self.heat(1, 1, 1, false),
            self.heat(1, 100, 100, true),
            self.heat(24, 100, 100, false),
            self.heat(24, 2, 1, false),
        ]
    }
}
