package pcsweep.jobs.input;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import pcsweep.core.data.Dataset;
import pcsweep.core.data.Idx;
import pcsweep.core.model.Domain;
import pcsweep.jobs.console.Words;

/** An IDX file of images, with the file of labels that is named like it. */
final class IdxFiles {
  private static final Pattern NAME =
      Pattern.compile(
          "(.*?)(images|labels)(([-._]idx|[-._]ubyte).*|\\.gz|)", Pattern.CASE_INSENSITIVE);

  /** QMNIST follows each class with seven facts about the writer and the scan. */
  private static final int QMNIST_COLUMNS = 8;

  /** From here on, a float no longer tells whole numbers apart. */
  private static final int EXACT = 1 << 24;

  private IdxFiles() {}

  static boolean holdsImages(DataFile file) {
    return prefix(file, "images").isPresent();
  }

  static Part read(DataFile file) throws IOException {
    if (prefix(file, "labels").isPresent()) {
      throw file.refusal("holds only labels; name the file of images, or their folder");
    }
    Idx images = idx(file);
    List<DataFile> partners = partners(file);
    List<String> labels = partners.isEmpty() ? List.of() : labels(partners.get(0), images, file);
    for (int i = 1; i < partners.size(); i++) {
      if (!labels(partners.get(i), images, file).equals(labels)) {
        throw partners.get(i).refusal("disagrees with " + partners.get(0) + "; remove one of them");
      }
    }
    return Part.of(file.toString(), images.rows(), labels, images.rowShape());
  }

  /** Kaggle puts each file in a folder of its own name. */
  private static List<DataFile> partners(DataFile images) throws IOException {
    Optional<String> prefix = prefix(images, "images");
    List<DataFile> partners = new ArrayList<>();
    if (prefix.isPresent()) {
      boolean nested = prefix(images.parent(), "images").equals(prefix);
      for (DataFile sibling : (nested ? images.parent() : images).parent().children()) {
        if (prefix(sibling, "labels").equals(prefix)) {
          partners.addAll(sibling.isFolder() ? sibling.children() : List.of(sibling));
        }
      }
    }
    return partners;
  }

  private static List<String> labels(DataFile file, Idx images, DataFile imageFile) {
    Form.requireData(file);
    Idx labels = idx(file);
    if (labels.rows().length != images.rows().length) {
      throw file.refusal(
          "has %s, but %s has %s"
              .formatted(
                  Words.count(labels.rows().length, "label"),
                  imageFile.name(),
                  Words.count(images.rows().length, "image")));
    }
    int width = Dataset.features(labels.rowShape());
    if (width > 1 && (width != QMNIST_COLUMNS || Labels.areOneHot(labels.rows()))) {
      return Labels.ofOneHot(labels.rows(), file.toString());
    }
    for (int i = 0; i < labels.rows().length; i++) {
      if (!(Math.abs(labels.rows()[i][0]) < EXACT)) {
        throw file.refusal("label %d is not a number below %d".formatted(i + 1, EXACT));
      }
    }
    return labels.labels();
  }

  private static Idx idx(DataFile file) {
    return file.read(in -> Idx.read(in, file.toString()));
  }

  /** What precedes the word in the name, if the name is an IDX file's. */
  private static Optional<String> prefix(DataFile file, String word) {
    Matcher name = NAME.matcher(file.name());
    return name.matches() && name.group(2).equalsIgnoreCase(word)
        ? Optional.of(Domain.Choice.fold(name.group(1)))
        : Optional.empty();
  }
}
