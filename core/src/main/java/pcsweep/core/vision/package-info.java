/**
 * Generative models of image patches: Gaussian models, sparse coding, ICA, and Rao and Ballard's
 * hierarchy. Each public class is a {@link pcsweep.core.model.Model}. Patches, codes and bases are
 * rows, so the lecture's u = B h reads u = h B here.
 */
package pcsweep.core.vision;
