impl From<f32> for LongDouble {
    fn from(value: f32) -> Self {
        Self::of(value as f64)
    }
}

impl From<f64> for LongDouble {
    fn from(value: f64) -> Self {
        Self::of(value)
    }
}

impl PartialEq for LongDouble {
    fn eq(&self, other: &Self) -> bool {
        self.partial_cmp(other).is_some_and(|order| order.is_eq())
    }
}
