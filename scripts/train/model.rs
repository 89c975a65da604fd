//! The weights as they are trained: in floats, by Adam (Kingma and Ba, 2015).
//!
//! Far offsets are rare, and would learn slowly on their own. So the vector of an offset is a sum
//! of parameters that others share: one for its rows, one for its columns, one that grows with
//! each, and one for any tile. The network gets only the sums, rounded.

use rand::RngExt;
use rand::rngs::Xoshiro256PlusPlus as Random;

use crate::board::{BLANK, RADIUS, TURNED_BLANK, of_offset};
use crate::gradient::{Floats, Gradient, add};
use crate::network::{LANES, Network, SCALE, VECTORS, Vector, View, plain_inputs};

/// Twelve weights are added in 16 bits, and then two such sums.
const MAX_WEIGHT: f32 = (i16::MAX / 24) as f32;
const FIRST_SPREAD: f32 = 0.1;
const MEAN_DECAY: f32 = 0.9;
const SQUARE_DECAY: f32 = 0.995;
/// Much larger than is usual, so that a parameter that is seldom used takes small steps.
const EPSILON: f32 = 0.05;
const WEIGHT_DECAY: f32 = 0.02;

pub struct Model {
    /// One for each vector of the network, and then the shared ones.
    parameters: Vec<Floats>,
    /// A vector, a shared parameter that goes into it, and how many times.
    shares: Vec<(usize, usize, f32)>,
    /// The running means of each gradient and of its square.
    moments: Vec<(f32, f32)>,
    steps: i32,
}

impl Model {
    /// It starts as little more than the squares of the distances, which can solve a 4x4.
    pub fn new(random: &mut Random) -> Self {
        let (mut parameters, mut shares) = (vec![[0.0; LANES]; VECTORS], Vec::new());
        let [_, (manhattan, _), _, (squared, _)] = plain_inputs(0, 0);
        parameters.as_flattened_mut()[manhattan] = 0.5;
        parameters.as_flattened_mut()[squared] = 1.0;
        let offsets = -RADIUS..=RADIUS;
        for view in [View::BY_PLACE, View::BY_HOME] {
            for slot in 0..view.slots() {
                let mut draw =
                    || [(); LANES].map(|()| random.random_range(-FIRST_SPREAD..FIRST_SPREAD));
                let first = parameters.len();
                parameters.extend([draw(), draw(), draw()]);
                let (rows, cols) = (first + 3, first + 3 + offsets.clone().count());
                parameters.resize(cols + offsets.clone().count(), [0.0; LANES]);
                for down in offsets.clone() {
                    for right in offsets.clone() {
                        let vector = view.vector(of_offset(down, right), slot);
                        shares.extend([
                            (vector, first, 1.0),
                            (vector, first + 1, down as f32 / 3.0),
                            (vector, first + 2, right as f32 / 3.0),
                            (vector, rows + (down + RADIUS) as usize, 1.0),
                            (vector, cols + (right + RADIUS) as usize, 1.0),
                        ]);
                    }
                }
            }
        }
        Self {
            moments: vec![(0.0, 0.0); parameters.len() * LANES],
            parameters,
            shares,
            steps: 0,
        }
    }

    /// It starts as a network for steps, which sees the blank alike after any ply.
    pub fn resume(network: &Network, random: &mut Random) -> Self {
        let mut model = Self::new(random);
        model.parameters.fill([0.0; LANES]);
        for (parameter, Vector(weights)) in model.parameters.iter_mut().zip(network.0.iter()) {
            *parameter = weights.map(|weight| f32::from(weight) / SCALE as f32);
        }
        for slot in 0..View::BY_PLACE.slots() {
            let [from, to] = [BLANK, TURNED_BLANK].map(|it| View::BY_PLACE.vector(it, slot));
            model.parameters[to] = model.parameters[from];
        }
        model
    }

    #[inline(always)]
    pub fn network(&self) -> Network {
        let mut sums = self.parameters[..VECTORS].to_vec();
        for &(vector, parameter, times) in &self.shares {
            add(&mut sums[vector], self.parameters[parameter], times);
        }
        let mut network = Network::from_bytes(&[0; _]);
        for (Vector(vector), sums) in network.0.iter_mut().zip(sums) {
            for (weight, sum) in vector.iter_mut().zip(sums) {
                *weight = (sum * SCALE as f32)
                    .clamp(-MAX_WEIGHT, MAX_WEIGHT)
                    .round_ties_even() as i16;
            }
        }
        network
    }

    #[inline(always)]
    pub fn step(&mut self, Gradient(mut slopes): Gradient, rate: f32) {
        slopes.resize(self.parameters.len(), [0.0; LANES]);
        for &(vector, parameter, times) in &self.shares {
            let slope = slopes[vector];
            add(&mut slopes[parameter], slope, times);
        }
        self.steps += 1;
        let warm_up =
            (1.0 - SQUARE_DECAY.powi(self.steps)).sqrt() / (1.0 - MEAN_DECAY.powi(self.steps));
        let parameters = self.parameters.as_flattened_mut().iter_mut();
        for ((parameter, slope), (mean, square)) in
            parameters.zip(slopes.as_flattened()).zip(&mut self.moments)
        {
            // Without the small number, unused moments would fade into slow subnormal floats.
            *mean = MEAN_DECAY * *mean + (1.0 - MEAN_DECAY) * slope + 1e-20;
            *square = SQUARE_DECAY * *square + (1.0 - SQUARE_DECAY) * slope * slope + 1e-20;
            *parameter -=
                rate * (warm_up * *mean / (square.sqrt() + EPSILON) + WEIGHT_DECAY * *parameter);
        }
    }
}
