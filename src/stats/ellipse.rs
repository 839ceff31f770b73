//! The centre and spread of points in a plane.

use super::mean;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ellipse {
    pub centre: [f64; 2],
    /// The variance of x, the covariance, and the variance of y; all zero for a single point.
    pub covariance: [f64; 3],
}

impl Ellipse {
    pub fn of(points: &[[f64; 2]]) -> Option<Self> {
        let freedom = points.len().checked_sub(1)?.max(1) as f64;
        let centre =
            [0, 1].map(|axis| mean(&points.iter().map(|point| point[axis]).collect::<Vec<f64>>()));
        let moment = |a: usize, b: usize| {
            points.iter().map(|point| (point[a] - centre[a]) * (point[b] - centre[b])).sum::<f64>()
                / freedom
        };
        Some(Self { centre, covariance: [moment(0, 0), moment(0, 1), moment(1, 1)] })
    }

    /// The closed curve at a Mahalanobis distance of one.
    pub fn outline(&self) -> Vec<[f64; 2]> {
        let [xx, xy, yy] = self.covariance;
        let shear = if xx > 0.0 { xy / xx.sqrt() } else { 0.0 };
        let rest = (yy - shear * shear).max(0.0).sqrt();
        let angles = (0..=72).map(|step| (f64::from(step) * 5.0).to_radians());
        angles
            .map(|angle| {
                [
                    self.centre[0] + xx.sqrt() * angle.cos(),
                    self.centre[1] + shear * angle.cos() + rest * angle.sin(),
                ]
            })
            .collect()
    }
}
