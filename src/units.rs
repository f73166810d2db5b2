//! Counts, times and ratios, as people type and read them.

/// Reads `250000`, `250k`, `1.5M`, `1_000_000` or `1,000,000`.
pub(crate) fn parse_count(text: &str) -> Result<usize, String> {
    let mistake = || format!("`{text}` is not a count; write it like 250000, 250k or 1.5M");
    let lower = text.trim().to_ascii_lowercase();
    let (digits, scale) = match lower.char_indices().next_back() {
        Some((last, 'k')) => (&lower[..last], 1e3),
        Some((last, 'm')) => (&lower[..last], 1e6),
        Some((last, 'g' | 'b')) => (&lower[..last], 1e9),
        _ => (lower.as_str(), 1.0),
    };
    // `1,5M` could be a decimal comma, so a comma counts only before three digits.
    let groups_of_three = digits.split(',').skip(1).all(|group| group.len() == 3);
    let number: f64 = digits.trim().replace(['_', ','], "").parse().map_err(|_| mistake())?;
    let count = number * scale;
    let whole = (count - count.round()).abs() < 1e-6;
    if groups_of_three && whole && count >= 0.0 {
        Ok(count.round() as usize)
    } else {
        Err(mistake())
    }
}

/// `950`, `12.5k`, `1.5M`: at most three significant figures.
pub(crate) fn short_count(count: usize) -> String {
    let (scale, suffix) = match count {
        0..1_000 => return count.to_string(),
        1_000..999_500 => (1e3, "k"),
        _ => (1e6, "M"),
    };
    let figures = three_figures(count as f64 / scale);
    let trimmed = if figures.contains('.') { figures.trim_end_matches('0') } else { &figures };
    format!("{}{suffix}", trimmed.trim_end_matches('.'))
}

/// `1,234,567`.
pub(crate) fn grouped(count: u64) -> String {
    match count {
        0..1_000 => count.to_string(),
        _ => format!("{},{:03}", grouped(count / 1_000), count % 1_000),
    }
}

/// `1 commit`, `1,200 commits`.
pub(crate) fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}

/// `950 kB`, `1.50 MB`.
pub(crate) fn file_size(bytes: u64) -> String {
    match bytes {
        0..999_500 => format!("{} kB", bytes.div_ceil(1_000)),
        999_500..999_500_000 => format!("{} MB", three_figures(bytes as f64 / 1e6)),
        _ => format!("{} GB", three_figures(bytes as f64 / 1e9)),
    }
}

/// `64 B`, `512 KiB`, `1.5 MiB`.
pub(crate) fn binary_size(bytes: usize) -> String {
    let unit = (bytes.max(1).ilog2() / 10).min(4);
    let value = (bytes as f64 / (1_u64 << (10 * unit)) as f64 * 100.0).round() / 100.0;
    format!("{value} {}", ["B", "KiB", "MiB", "GiB", "TiB"][unit as usize])
}

pub(crate) fn ms(duration: std::time::Duration) -> f64 {
    duration.as_secs_f64() * 1e3
}

/// Ticks as `12:05`.
pub(crate) fn minutes(ticks: u32) -> String {
    let seconds = ticks / 60;
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

pub(crate) fn three_figures(value: f64) -> String {
    let decimals = [99.95, 9.995, 0.9995].iter().take_while(|&&step| value < step).count();
    format!("{value:.decimals$}")
}

/// `1.4×`, `210×`.
pub(crate) fn times(ratio: f64) -> String {
    format!("{ratio:.decimals$}×", decimals = usize::from(ratio < 9.95))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_read_as_people_type_them() {
        for text in ["1500000", "1.5M", "1.5m", "1500k", "1_500_000", "1,500,000", " 1500 K "] {
            assert_eq!(parse_count(text), Ok(1_500_000), "{text}");
        }
        for text in ["", "k", "-5", "1.5", "1,5M", "ten", "nan", "inf", "1é"] {
            assert!(parse_count(text).unwrap_err().contains("is not a count"), "{text}");
        }
    }

    #[test]
    fn figures_are_short_and_true() {
        let counts = [950, 1_000, 12_500, 100_000, 999_999, 1_500_000, 10_000_000];
        assert_eq!(counts.map(short_count), ["950", "1k", "12.5k", "100k", "1M", "1.5M", "10M"]);
        assert_eq!(
            [0.4321, 4.321, 43.21, 432.1].map(three_figures),
            ["0.432", "4.32", "43.2", "432"]
        );
        assert_eq!([1.04, 209.7].map(times), ["1.0×", "210×"]);
        assert_eq!([1, 1_500_000, 2_000_000_000].map(file_size), ["1 kB", "1.50 MB", "2.00 GB"]);
        assert_eq!([64, 32_768, 3 << 19].map(binary_size), ["64 B", "32 KiB", "1.5 MiB"]);
        assert_eq!(grouped(1_002_003), "1,002,003");
        assert_eq!([1, 1_200].map(|it| counted(it, "commit")), ["1 commit", "1,200 commits"]);
    }
}
