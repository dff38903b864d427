/**
 * What models learn from: labelled vectors and images, the built-in sets, and the steps between a
 * user's numbers and a network's input (splitting, scaling, whitening). Values are held in float32.
 */
package pcsweep.core.data;
