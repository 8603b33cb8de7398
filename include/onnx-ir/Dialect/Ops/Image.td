//===- Image.td - Resampling, regions and boxes ------------*- tablegen -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_DIALECT_OPS_IMAGE_TD
#define ONNX_IR_DIALECT_OPS_IMAGE_TD

include "onnx-ir/Dialect/OpBase.td"

def ResizeOp : OnnxOp<"Resize", [10, 11, 13, 18, 19]> {
  let summary = "Resamples a tensor by `scales`, or to `sizes`";
  defvar T = TypeVar<"T", [CommonTypes]>;
  let inputs = (ins T:$X,
    Since<11, Opt<Param<Floats, OneOf<[IeeeFloats]>>>>:$roi,
    Opt<Param<Floats, Float32Value>>:$scales,
    Since<11, Opt<IntsParam>>:$sizes);
  let config = (ins
    Since<18, Opt<Ints>>:$axes,
    Default<Mode<Interpolation>, "Interpolation::Nearest">:$mode,
    Since<11, Default<Mode<CoordinateMode>,
                      "CoordinateMode::HalfPixel">>:$coordinate_transformation_mode,
    Since<11, Default<Mode<NearestMode>,
                      "NearestMode::RoundPreferFloor">>:$nearest_mode,
    Since<11, Default<Float, "-0.75f">>:$cubic_coeff_a,
    Since<11, Default<Flag, "false">>:$exclude_outside,
    Since<11, Default<Float, "0.0f">>:$extrapolation_value,
    Since<18, Default<Flag, "false">>:$antialias,
    Since<18, Default<Mode<AspectRatioPolicy>,
                      "AspectRatioPolicy::Stretch">>:$keep_aspect_ratio_policy);
  let outputs = (outs T:$Y);
  let hasCompleter = 1;
}

def GridSampleOp : OnnxOp<"GridSample", [16, 20, 22]> {
  let summary = "Samples an image at the points of a grid";
  defvar T = TypeVar<"T1", [FirstTypes, From<22, [BFloat16]>]>;
  let inputs = (ins T:$X, OneOf<[FloatsWithBFloat16From<22>]>:$grid);
  let config = (ins
    Default<Mode<Interpolation>, "Interpolation::Linear">:$mode,
    Default<Mode<GridPadding>, "GridPadding::Zeros">:$padding_mode,
    Default<Flag, "false">:$align_corners);
  let outputs = (outs T:$Y);
}

def AffineGridOp : OnnxOp<"AffineGrid", [20]> {
  let summary = "The points to which affine maps take an image's pixels";
  defvar T = TypeVar<"T1", [IeeeFloats, BFloat16]>;
  let inputs = (ins T:$theta, IntsParam:$size);
  let config = (ins Default<Flag, "false">:$align_corners);
  let outputs = (outs T:$grid);
}

def RoiAlignOp : OnnxOp<"RoiAlign", [10, 16, 22]> {
  let summary = "Pools interpolated samples of each region to a fixed size";
  defvar T = TypeVar<"T1", [FloatsWithBFloat16From<22>]>;
  let inputs = (ins T:$X, T:$rois, Int64Value:$batch_indices);
  let config = (ins
    Default<Int, "1">:$output_height,
    Default<Int, "1">:$output_width,
    Default<Int, "0">:$sampling_ratio,
    Default<Float, "1.0f">:$spatial_scale,
    Default<Mode<RoiPooling>, "RoiPooling::Avg">:$mode,
    Since<16, Default<Mode<RoiCoordinateMode>,
                      "RoiCoordinateMode::HalfPixel">>:$coordinate_transformation_mode);
  let outputs = (outs T:$Y);
  let hasVerifier = 1;
}

def MaxRoiPoolOp : OnnxOp<"MaxRoiPool", [1, 22]> {
  let summary = "Divides each region into cells, and takes each cell's maximum";
  defvar T = TypeVar<"T", [FloatsWithBFloat16From<22>]>;
  let inputs = (ins T:$X, T:$rois);
  let config = (ins Ints:$pooled_shape, Default<Float, "1.0f">:$spatial_scale);
  let outputs = (outs T:$Y);
  let hasVerifier = 1;
}

def NonMaxSuppressionOp : OnnxOp<"NonMaxSuppression", [10, 11]> {
  let summary = "Picks the best boxes that do not overlap a better one";
  defvar threshold = Opt<Param<Float, Float32Value>>;
  let inputs = (ins Float32Value:$boxes, Float32Value:$scores,
                    Opt<IntParam>:$max_output_boxes_per_class,
                    threshold:$iou_threshold, threshold:$score_threshold);
  let config = (ins Default<Flag, "false">:$center_point_box);
  let outputs = (outs Int64Value:$selected_indices);
  let hasCompleter = 1;
}

def ImageDecoderOp : OnnxOp<"ImageDecoder", [20]> {
  let summary = "The pixels of an image file, with channels last";
  let inputs = (ins OneOf<[UInt8]>:$encoded_stream);
  let config = (ins Default<Mode<PixelFormat>, "PixelFormat::Rgb">:$pixel_format);
  let outputs = (outs OneOf<[UInt8]>:$image);
}

#endif // ONNX_IR_DIALECT_OPS_IMAGE_TD
