//! What a line chart shows. `chart_shapes` lays it out, for the panel and for SVG files alike.

#[derive(Clone, Debug, Default)]
pub(crate) struct Chart {
    pub title: String,
    /// A subtitle that says what was run.
    pub note: String,
    pub x: Axis,
    pub y_label: String,
    /// If `None`, the y axis is logarithmic, and fitted to the series.
    pub y: Option<Axis>,
    pub series: Vec<Series>,
    /// Upright lines, each at an x, and with its name.
    pub marks: Vec<(f64, String)>,
}

#[derive(Clone, Debug)]
pub(crate) struct Series {
    pub name: String,
    pub color: [u8; 3],
    /// 0 is a solid line. Each other number has dashes of its own length.
    pub dashes: usize,
    pub has_dots: bool,
    pub points: Vec<(f64, f64)>,
}

/// An axis runs from its first tick mark to its last. A tick mark with no text is not drawn.
#[derive(Clone, Debug, Default)]
pub(crate) struct Axis {
    pub label: String,
    pub ticks: Vec<(f64, String)>,
    pub is_logarithmic: bool,
}

/// The series' colours, chosen for a dark background.
const COLORS: [[u8; 3]; 10] = [
    [39, 220, 255],
    [47, 232, 138],
    [255, 200, 61],
    [255, 90, 105],
    [170, 125, 255],
    [255, 140, 210],
    [230, 240, 255],
    [90, 140, 255],
    [255, 140, 43],
    [190, 210, 110],
];

impl Series {
    pub fn new(name: impl Into<String>, color: usize, points: Vec<(f64, f64)>) -> Self {
        Self {
            name: name.into(),
            color: COLORS[color % COLORS.len()],
            dashes: 0,
            has_dots: true,
            points,
        }
    }

    /// The length of a dash, in pixels.
    pub fn dash(&self) -> Option<f32> {
        self.dashes.checked_sub(1).map(|nth| [7.0, 2.0, 14.0][nth % 3] + 2.0 * (nth / 3) as f32)
    }
}

impl Axis {
    /// A logarithmic axis, with as many of `steps`, which rise, as it takes to hold `values`.
    pub fn around(
        label: &str,
        values: impl Iterator<Item = f64>,
        steps: impl Iterator<Item = f64>,
        text: fn(f64) -> String,
    ) -> Self {
        let (least, most) = values.fold((f64::INFINITY, 0.0), |(a, b), it| (it.min(a), it.max(b)));
        let steps: Vec<f64> = steps.collect();
        let last = steps.partition_point(|&it| it <= most).clamp(1, steps.len() - 1);
        let first = steps.partition_point(|&it| it < least).saturating_sub(1).min(last - 1);
        let ticks = steps[first..=last].iter().map(|&it| (it, text(it))).collect();
        Self { label: label.to_owned(), ticks, is_logarithmic: true }
    }

    /// A linear axis from 0, with ticks at round numbers, that holds `most`.
    pub fn up_to(most: f64, text: fn(f64) -> String) -> Self {
        let power = libm::exp10(libm::log10(most.max(5.0) / 5.0).floor());
        let step = [1.0, 2.0, 5.0].map(|it| it * power).into_iter().find(|it| most <= 5.0 * it);
        let step = step.unwrap_or(10.0 * power);
        let values = (0..=(most / step).ceil().max(1.0) as u32).map(|nth| f64::from(nth) * step);
        Self { ticks: values.map(|it| (it, text(it))).collect(), ..Self::default() }
    }

    /// How far along `value` lies, from 0 to 1.
    pub fn share(&self, value: f64) -> f64 {
        let scaled = |it: f64| if self.is_logarithmic { libm::log(it) } else { it };
        let [first, last] =
            [self.ticks.first(), self.ticks.last()].map(|it| scaled(it.map_or(1.0, |it| it.0)));
        (scaled(value) - first) / (last - first)
    }
}

impl Chart {
    pub fn y_axis(&self) -> Axis {
        self.y.clone().unwrap_or_else(|| self.logarithmic_y())
    }

    fn logarithmic_y(&self) -> Axis {
        let values = self.series.iter().flat_map(|it| &it.points).map(|point| point.1);
        let steps =
            (-3..6).flat_map(|power| [1.0, 2.0, 5.0].map(|it| it * libm::exp10(power.into())));
        let text = |value: f64| format!("{}", value as f32);
        let mut values = values.peekable();
        let none = values.peek().is_none().then_some([0.9, 9.0]).into_iter().flatten();
        Axis::around(&self.y_label, values.chain(none), steps, text)
    }
}
