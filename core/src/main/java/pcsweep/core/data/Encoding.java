package pcsweep.core.data;

import java.util.List;
import org.apache.commons.math3.linear.RealMatrix;
import pcsweep.core.Cancellation;
import pcsweep.core.linalg.Engine;

/**
 * A data set's parts as a network's input layer sees them, with the {@link Encoder} that maps them.
 * It is fitted on the training part alone, once for each recipe, and shared by threads.
 */
public final class Encoding {
  /** Whitening grows with the cube of the features, and at this size may take minutes. */
  public static final int MOST_WHITENED_FEATURES = 4096;

  /** The passes that scale, center and summarize the rows. */
  private static final double SECONDS_PER_VALUE = 2e-8;

  public record Recipe(
      double validationFraction,
      Scale scale,
      Preprocess preprocess,
      double whitenFloor,
      Engine engine) {}

  private final Encoder encoder;
  private final Prototypes prototypes;

  private final Inputs train;
  private final Inputs validation;
  private final Inputs test;

  public static Encoding of(Dataset data, Recipe recipe, Cancellation cancellation) {
    return of(data, recipe, Runtime.getRuntime().maxMemory() / 3, cancellation);
  }

  /** Keeps the encoded rows if they take at most so many bytes. That changes no result. */
  public static Encoding of(Dataset data, Recipe recipe, long room, Cancellation cancellation) {
    boolean keep =
        (long) Float.BYTES * data.features() * (data.train().size() + data.test().size()) <= room;
    return data.derived(
        List.of(recipe, keep),
        Encoding.class,
        () -> new Encoding(data, recipe, keep, cancellation));
  }

  /** A rough time for making one, on one core. */
  public static double seconds(Dataset data, Recipe recipe) {
    double features = data.features();
    double rows = data.train().size() + data.test().size();
    double passes = SECONDS_PER_VALUE * rows * features;
    if (recipe.preprocess != Preprocess.WHITEN) {
      return passes;
    }
    double multiplied = data.kept(recipe.validationFraction) + rows;
    return passes
        + recipe.engine.seconds(2 * multiplied * features * features)
        + Whitening.seconds(recipe.engine, data.features());
  }

  private Encoding(Dataset data, Recipe recipe, boolean keep, Cancellation cancellation) {
    Examples.Split split = data.validationSplit(recipe.validationFraction);
    Examples kept = split.kept();
    Scale scale = recipe.scale.resolve(data);
    Scaler scaler = Scaler.fit(scale, kept.view());
    List<float[]> scaled = Rows.lazily(kept.size(), i -> scaler.apply(kept.row(i)));
    prototypes = Prototypes.of(scaled, kept.byClass());
    double[] center =
        recipe.preprocess == Preprocess.NONE ? new double[data.features()] : Rows.mean(scaled);
    Whitening whitening =
        recipe.preprocess == Preprocess.WHITEN
            ? whitening(data, recipe, scaled, center, cancellation)
            : null;
    encoder = new Encoder(scaler, center, whitening, scale);
    train = new Inputs(kept, encoder::encode, keep, cancellation);
    validation = new Inputs(split.heldOut(), encoder::encode, keep, cancellation);
    test = new Inputs(data.test(), encoder::encode, keep, cancellation);
  }

  public Inputs train() {
    return train;
  }

  public Inputs validation() {
    return validation;
  }

  public Inputs test() {
    return test;
  }

  /** The rows that show whether a network has learned: the validation rows, if there are any. */
  public Examples judged() {
    return (validation.size() > 0 ? validation : train).examples();
  }

  /** Of the training part, scaled but not preprocessed. */
  public Prototypes prototypes() {
    return prototypes;
  }

  public Encoder encoder() {
    return encoder;
  }

  /** Recipes that differ only in the floor share the covariance and its axes. */
  private static Whitening whitening(
      Dataset data, Recipe recipe, List<float[]> rows, double[] mean, Cancellation cancellation) {
    List<Object> key = List.of(recipe.validationFraction, recipe.scale, recipe.engine);
    RealMatrix covariance =
        data.derived(
            List.of("covariance", key),
            RealMatrix.class,
            () -> PrincipalAxes.covariance(rows, mean, recipe.engine, cancellation));
    return Whitening.iterated(covariance, recipe.whitenFloor, recipe.engine, cancellation)
        .orElseGet(
            () ->
                Whitening.of(
                    data.derived(key, PrincipalAxes.class, () -> PrincipalAxes.of(covariance)),
                    recipe.whitenFloor,
                    recipe.engine));
  }
}
