package pcsweep.jobs.input;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import pcsweep.jobs.console.Words;

/**
 * Files of a folder that could be one part of a data set, going by their names.
 *
 * @param name the path from that folder
 */
record Candidate(String name, Kind kind, List<DataFile> files) {
  private static final Pattern WORD_BREAK =
      Pattern.compile("[^\\p{L}\\d]+|(?<=\\p{Ll})(?=\\p{Lu})");
  private static final Pattern DATA =
      named(".*\\.(csv|tsv|parquet|pq|npz|libsvm|svm|svmlight|data|test|train|tra|tes)");
  private static final Pattern TEXT = named("[^.]*(\\.(txt|dat|tab|scale))*(\\.t|\\.tr)?");
  private static final Pattern ASIDE =
      named("(.*[-_.])?(readme|licen[cs]e|labels|classes|mapping|submission)([-_.].*)?");
  private static final Pattern NUMBERED = Pattern.compile("-\\d+-of-(\\d+)[^/]*$");
  private static final Pattern PIECE =
      Pattern.compile("(^|/)(part[-.]\\d|data_\\d+\\.|\\d+\\.)[^/]*$");

  /** From the likeliest to be the data to the least. */
  enum Kind {
    CLASS_FOLDERS,
    DATA_FILE,
    OTHER_TEXT,
    ONE_CLASS_FOLDER,
    LOOSE_PICTURES;

    boolean isPictures() {
      return this != DATA_FILE && this != OTHER_TEXT;
    }

    boolean goesWith(Kind test) {
      return isPictures() == test.isPictures();
    }
  }

  enum Role {
    TRAIN("train(ing)?(set|data)?\\d*|tra?"),
    TEST("test(ing)?(set|data)?\\d*|t10k|tes"),
    VALIDATION("val|valid|validation|dev"),
    NONE("");

    private final Pattern word;

    Role(String word) {
      this.word = Pattern.compile(word);
    }

    static Role of(String word) {
      return Arrays.stream(values())
          .filter(r -> r.word.matcher(word).matches())
          .findFirst()
          .orElse(NONE);
    }
  }

  static List<Candidate> among(List<DataFile> files, DataFile root) {
    Map<String, List<DataFile>> pictures = new TreeMap<>();
    Map<String, List<DataFile>> others = new TreeMap<>();
    List<DataFile> loose = new ArrayList<>();
    for (DataFile file : files) {
      if (!Picture.isNamed(file)) {
        if (kind(file).isPresent()) {
          String whole = NUMBERED.matcher(relative(file, root)).replaceFirst("-*");
          add(others, PIECE.matcher(whole).replaceFirst("$1*"), file);
        }
      } else if (relative(file, root).contains("/")) {
        add(pictures, relative(file.parent().parent(), root), file);
      } else {
        loose.add(file);
      }
    }
    List<Candidate> all = new ArrayList<>();
    pictures.forEach(
        (name, group) -> {
          boolean many = group.stream().map(file -> file.parent().name()).distinct().count() > 1;
          Kind kind = many ? Kind.CLASS_FOLDERS : Kind.ONE_CLASS_FOLDER;
          all.add(new Candidate(name.isEmpty() ? "*/*" : name + "/*/*", kind, group));
        });
    others.forEach(
        (name, group) -> all.add(new Candidate(name, kind(group.get(0)).orElseThrow(), group)));
    if (!loose.isEmpty()) {
      all.add(new Candidate("*", Kind.LOOSE_PICTURES, loose));
    }
    return all;
  }

  /** By the last word of the path that gives one. LIBSVM's test files end in ".t". */
  Role role() {
    if (name.matches(".*\\.t(\\.gz|\\.bz2)?")) {
      return Role.TEST;
    }
    return words(name)
        .map(Role::of)
        .filter(role -> role != Role.NONE)
        .reduce(Role.NONE, (first, last) -> last);
  }

  /** Whether the names could be of one data set, as "iris_train" and "wine_test" could not. */
  boolean goesWith(Candidate test) {
    return stem().containsAll(test.stem()) || test.stem().containsAll(stem());
  }

  boolean isCopyOf(Candidate other) {
    return files.size() == 1
        && other.files.size() == 1
        && files.get(0).isCopyOf(other.files.get(0));
  }

  Parts parts() {
    DataFile first = files.get(0);
    if (kind == Kind.LOOSE_PICTURES) {
      return reading -> Picture.readAll(first.parent().toString(), files, List.of());
    }
    if (kind.isPictures()) {
      List<String> labels = files.stream().map(file -> file.parent().name()).toList();
      if (labels.stream().allMatch(label -> Role.of(label) != Role.NONE)) {
        throw first.refusal("is in no class's folder; images are read from train/LABEL/ or LABEL/");
      }
      return reading -> Picture.readAll(first.parent().parent().toString(), files, labels);
    }
    Matcher numbered = NUMBERED.matcher(first.name());
    if (numbered.find() && !numbered.group(1).matches("0*" + files.size())) {
      throw first.refusal(
          "only %s of this part can be found".formatted(Words.count(files.size(), "file")));
    }
    return Form.parts(files);
  }

  @Override
  public String toString() {
    return kind.isPictures() ? name + " (" + Words.count(files.size(), "image") + ")" : name;
  }

  /** The words of the file's name that tell its data set from another. */
  private List<String> stem() {
    return words(name.replaceAll(".*/", "").replaceAll("\\..*|images[-_]idx.*", ""))
        .filter(word -> Role.of(word) == Role.NONE && !word.matches("\\d+k?|images"))
        .toList();
  }

  private static Stream<String> words(String name) {
    return WORD_BREAK
        .splitAsStream(name)
        .filter(word -> !word.isEmpty())
        .map(word -> word.toLowerCase(Locale.ROOT));
  }

  private static Optional<Kind> kind(DataFile file) {
    String name = file.name();
    if (IdxFiles.holdsImages(file)) {
      return Optional.of(Kind.DATA_FILE);
    }
    if (DATA.matcher(name).matches()) {
      return Optional.of(ASIDE.matcher(name).matches() ? Kind.OTHER_TEXT : Kind.DATA_FILE);
    }
    return Optional.of(Kind.OTHER_TEXT)
        .filter(kind -> TEXT.matcher(name).matches() && !ASIDE.matcher(name).matches());
  }

  private static void add(Map<String, List<DataFile>> groups, String name, DataFile file) {
    groups.computeIfAbsent(name, first -> new ArrayList<>()).add(file);
  }

  private static String relative(DataFile file, DataFile root) {
    String path = file.path().toUri().getPath();
    return path.substring(root.path().toUri().getPath().length()).replaceFirst("^/", "");
  }

  private static Pattern named(String name) {
    return Pattern.compile(name + "(\\.gz|\\.gzip|\\.bz2)?", Pattern.CASE_INSENSITIVE);
  }
}
