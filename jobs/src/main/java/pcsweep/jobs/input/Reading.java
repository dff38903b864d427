package pcsweep.jobs.input;

import java.util.Optional;
import java.util.Set;

/**
 * What a reader is told, and what it tells back.
 *
 * @param earlier rows that these must be like: the training part, or a part's first file
 * @param notes decisions that the user should hear of
 */
record Reading(Source source, Optional<Part> earlier, Set<String> notes) {
  /** For rows that must be like these. */
  Reading after(Part part) {
    return new Reading(source, Optional.of(earlier.orElse(part)), notes);
  }

  Optional<Part.Columns> earlierColumns() {
    return earlier.map(part -> part.layout() instanceof Part.Columns columns ? columns : null);
  }

  void note(String decision) {
    notes.add(decision);
  }
}
