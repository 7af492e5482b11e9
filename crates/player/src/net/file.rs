//! A net as a safetensors file.

use std::borrow::Cow;
use std::collections::HashMap;
use std::sync::Arc;

use safetensors::tensor::TensorView;
use safetensors::{Dtype, SafeTensors};
use serde::{Deserialize, Serialize};

use super::inputs::{Layout, NO_ROW, STAGES};
use super::value::{LANES, Lanes, MAX_OUTPUT, MAX_WIDTH};
use super::{Model, Net, NetError, Policy, Run, TERMS, ValueNet};

/// The key of the file's one item of metadata. Several would be written in a random order.
const KEY: &str = "nightrider";
const ROLES: [&str; 2] = ["proven", "draft"];
/// No weight of a policy or scale of a term is nearly as large.
const MAX_FLOAT: f32 = 1000.0;

/// What every format has.
#[derive(Serialize, Deserialize)]
struct Envelope {
    format: u32,
    /// A CRC-32 of `header`, and of the tensors' names and bytes in the order of their names.
    checksum: u32,
    header: String,
}

#[derive(Serialize, Deserialize)]
struct Header<'a> {
    game: Cow<'a, str>,
    essence: Cow<'a, str>,
    runs: Cow<'a, [Run]>,
    /// By role, for a value net.
    layouts: [Option<Layout>; 2],
}

fn damaged(cause: impl ToString) -> NetError {
    NetError::Damaged(cause.to_string())
}

fn checksum(header: &str, mut tensors: Vec<(String, TensorView)>) -> u32 {
    let mut hasher = crc32fast::Hasher::new();
    hasher.update(header.as_bytes());
    tensors.sort_by(|a, b| a.0.cmp(&b.0));
    for (name, tensor) in tensors {
        hasher.update(name.as_bytes());
        hasher.update(tensor.data());
    }
    hasher.finalize()
}

fn envelope(bytes: &[u8]) -> Result<Envelope, NetError> {
    let (_, metadata) = SafeTensors::read_metadata(bytes).map_err(damaged)?;
    let text = metadata.metadata().as_ref().and_then(|items| items.get(KEY));
    let envelope: Envelope =
        serde_json::from_str(text.ok_or_else(|| damaged("another program wrote it"))?).map_err(damaged)?;
    if envelope.format > Net::FORMAT { Err(NetError::LaterFormat(envelope.format)) } else { Ok(envelope) }
}

/// The essence of the game that a file is for, without reading its weights.
pub(super) fn essence(bytes: &[u8]) -> Result<String, NetError> {
    Ok(serde_json::from_str::<Header>(&envelope(bytes)?.header).map_err(damaged)?.essence.into())
}

impl Net {
    /// The version of the format that [`Net::to_bytes`] writes.
    pub const FORMAT: u32 = 1;
    /// No file of a net is larger.
    pub const MAX_BYTES: usize = 256 << 20;

    pub fn to_bytes(&self) -> Vec<u8> {
        let lanes = |lanes: &[Lanes]| {
            lanes.iter().flat_map(|lanes| lanes.0).flat_map(i16::to_le_bytes).collect::<Vec<_>>()
        };
        let floats = |floats: &[f32]| floats.iter().flat_map(|float| float.to_le_bytes()).collect::<Vec<_>>();
        let (mut tensors, mut layouts) = (Vec::new(), [None, None]);
        for ((role, model), layout) in ROLES.iter().zip([&self.proven, &self.draft]).zip(&mut layouts) {
            let mut add = |name, kind, shape: &[usize], bytes| {
                tensors.push((format!("{role}.{name}"), kind, shape.to_vec(), bytes))
            };
            match model {
                Some(Model::Value(net)) => {
                    *layout = Some(net.layout.clone());
                    add("rows", Dtype::I16, &[net.layout.rows(), net.width()], lanes(&net.rows));
                    add("output", Dtype::I16, &[STAGES, 2, net.width()], lanes(&net.output));
                    add("scales", Dtype::F32, &[TERMS, 2], floats(net.scales.as_flattened()));
                }
                Some(Model::Policy(policy)) => {
                    add("policy", Dtype::F32, &[Policy::WEIGHTS], floats(&policy.weights))
                }
                None => {}
            }
        }
        let views: Vec<_> = (tensors.iter())
            .map(|(name, kind, shape, bytes)| {
                (name.clone(), TensorView::new(*kind, shape.clone(), bytes).expect("the shape is the net's"))
            })
            .collect();
        let Net { game, essence, runs, .. } = self;
        let header = Header { game: game.into(), essence: essence.into(), runs: runs.into(), layouts };
        let header = serde_json::json!(header).to_string();
        let envelope = Envelope { format: Net::FORMAT, checksum: checksum(&header, views.clone()), header };
        let metadata = HashMap::from([(KEY.to_owned(), serde_json::json!(envelope).to_string())]);
        safetensors::serialize(views, Some(metadata)).expect("the tensors are well formed")
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Net, NetError> {
        let (envelope, file) = (envelope(bytes)?, SafeTensors::deserialize(bytes).map_err(damaged)?);
        if checksum(&envelope.header, file.tensors()) != envelope.checksum {
            return Err(damaged("its checksum is wrong"));
        }
        let Header { game, essence, runs, layouts: [proven, draft] } =
            serde_json::from_str(&envelope.header).map_err(damaged)?;
        Ok(Net {
            game: game.into(),
            essence: essence.into(),
            proven: Tensors { file: &file, role: ROLES[0] }.model(proven)?,
            draft: Tensors { file: &file, role: ROLES[1] }.model(draft)?,
            runs: runs.into(),
        })
    }
}

/// The tensors of one model.
struct Tensors<'a> {
    file: &'a SafeTensors<'a>,
    role: &'a str,
}

impl Tensors<'_> {
    fn find(&self, name: &str) -> Option<TensorView<'_>> {
        self.file.tensor(&format!("{}.{name}", self.role)).ok()
    }

    fn bytes(&self, name: &str, kind: Dtype, shape: &[usize]) -> Result<&[u8], NetError> {
        let tensor = self.find(name).filter(|tensor| tensor.dtype() == kind && tensor.shape() == shape);
        Ok(tensor
            .ok_or_else(|| damaged(format!("it lacks `{}.{name}` of {kind} {shape:?}", self.role)))?
            .data())
    }

    fn lanes(&self, name: &str, shape: &[usize]) -> Result<Vec<Lanes>, NetError> {
        let pairs = self.bytes(name, Dtype::I16, shape)?.as_chunks::<2>().0;
        Ok(pairs.as_chunks::<LANES>().0.iter().map(|pairs| Lanes(pairs.map(i16::from_le_bytes))).collect())
    }

    fn floats(&self, name: &str, shape: &[usize]) -> Result<Vec<f32>, NetError> {
        let floats: Vec<_> = self
            .bytes(name, Dtype::F32, shape)?
            .as_chunks()
            .0
            .iter()
            .map(|&bytes| f32::from_le_bytes(bytes))
            .collect();
        let is_sane = floats.iter().all(|float| float.abs() <= MAX_FLOAT);
        if is_sane { Ok(floats) } else { Err(damaged(format!("`{}.{name}` is out of range", self.role))) }
    }

    fn model(&self, layout: Option<Layout>) -> Result<Option<Model>, NetError> {
        let Some(layout) = layout else {
            let weights =
                self.find("policy").map(|_| self.floats("policy", &[Policy::WEIGHTS])).transpose()?;
            return Ok(weights.map(|weights| Model::Policy(Arc::new(Policy { weights }))));
        };
        let width = self.find("output").and_then(|tensor| tensor.shape().last().copied()).unwrap_or(0);
        let width = width.clamp(LANES, MAX_WIDTH).next_multiple_of(LANES);
        let scales = self.floats("scales", &[TERMS, 2])?;
        let net = ValueNet {
            rows: self.lanes("rows", &[layout.rows(), width])?,
            output: self.lanes("output", &[STAGES, 2, width])?,
            scales: std::array::from_fn(|term| [scales[2 * term], scales[2 * term + 1]]),
            layout,
        };
        let is_sane = net
            .output
            .iter()
            .flat_map(|lanes| lanes.0)
            .all(|weight| (-MAX_OUTPUT..=MAX_OUTPUT).contains(&weight))
            && net.rows[NO_ROW..width / LANES].iter().all(|lanes| lanes.0 == [0; LANES]);
        if is_sane {
            Ok(Some(Model::Value(Arc::new(net))))
        } else {
            Err(damaged("its weights are out of range"))
        }
    }
}
