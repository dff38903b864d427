package pcsweep.jobs.input;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.apache.commons.lang3.StringUtils;
import pcsweep.core.BadInputException;
import pcsweep.jobs.console.Words;
import pcsweep.jobs.input.Candidate.Kind;
import pcsweep.jobs.input.Candidate.Role;

/** Finds the training and test parts among a folder's files, by their names. */
final class DataFolder implements Parts {
  private static final int DEEPEST = 6;
  private static final int MOST_FILES = 1_000_000;
  private static final int LONGEST_LIST = 120;

  private final DataFile root;
  private final List<Candidate> candidates;
  private final Optional<Candidate> training;

  DataFolder(DataFile root) throws IOException {
    this.root = root;
    List<DataFile> files = new ArrayList<>();
    collect(root, 1, files);
    candidates = Candidate.among(files, root);
    training = only(best(Role.TRAIN, kind -> true)).or(() -> only(best(Role.NONE, kind -> true)));
  }

  @Override
  public Part train(Reading reading) throws IOException {
    Candidate train =
        training.orElseThrow(() -> root.refusal("holds no training data in a form that is read"));
    List<Candidate> used = new ArrayList<>(best(train.role(), train.kind()::equals));
    used.addAll(tests());
    List<String> others =
        candidates.stream()
            .filter(candidate -> candidate.kind() != Kind.OTHER_TEXT && !used.contains(candidate))
            .map(Candidate::toString)
            .toList();
    if (!others.isEmpty()) {
      reading.note("left out: " + StringUtils.abbreviate(String.join(", ", others), LONGEST_LIST));
    }
    return train.parts().train(reading);
  }

  @Override
  public Optional<Part> test(Reading reading) throws IOException {
    Optional<Candidate> test = only(tests());
    if (test.isEmpty()) {
      return training.isEmpty() ? Optional.empty() : training.get().parts().test(reading);
    }
    if (training.isPresent() && !training.get().goesWith(test.get())) {
      throw twoSets(training.get(), test.get());
    }
    return Optional.of(test.get().parts().testOrAll(reading));
  }

  private List<Candidate> tests() {
    return best(Role.TEST, kind -> training.isEmpty() || training.get().kind().goesWith(kind));
  }

  /** The candidates for a role that are of the likeliest kind. */
  private List<Candidate> best(Role role, Predicate<Kind> allowed) {
    return candidates.stream()
        .filter(candidate -> candidate.role() == role && allowed.test(candidate.kind()))
        .collect(groupingBy(Candidate::kind, TreeMap::new, toList()))
        .values()
        .stream()
        .findFirst()
        .orElse(List.of());
  }

  /** Downloads often leave a file both packed and unpacked, so copies are not rivals. */
  private Optional<Candidate> only(List<Candidate> rivals) {
    for (int i = 1; i < rivals.size(); i++) {
      if (!rivals.get(0).isCopyOf(rivals.get(i))) {
        throw twoSets(rivals.get(0), rivals.get(i));
      }
    }
    return rivals.stream().findFirst();
  }

  private BadInputException twoSets(Candidate one, Candidate other) {
    return root.refusal(
        "holds two data sets, %s and %s; point dataset at one, and test_dataset at its test part"
            .formatted(one, other));
  }

  private void collect(DataFile folder, int depth, List<DataFile> files) throws IOException {
    if (depth > DEEPEST || files.size() > MOST_FILES) {
      throw root.refusal(
          "holds more than %s or %d levels of folders; point dataset at the data itself"
              .formatted(Words.count(MOST_FILES, "file"), DEEPEST));
    }
    for (DataFile child : folder.children()) {
      if (child.isFolder()) {
        collect(child, depth + 1, files);
      } else {
        files.add(child);
      }
    }
  }
}
