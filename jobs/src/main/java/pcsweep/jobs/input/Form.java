package pcsweep.jobs.input;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/** The forms of file that hold rows, told apart by their first bytes. */
enum Form {
  IDX,
  PARQUET,
  NPZ,
  PICTURE,
  LIBSVM,
  CSV;

  private static final int HEAD_BYTES = 4096;
  private static final int EMNIST_SIDE = 28;

  private static final Map<Form, String> SIGNATURES =
      Map.of(
          IDX,
          "\\x00\\x00[\\x08-\\x0e]",
          PARQUET,
          "PAR1",
          NPZ,
          "PK\\x03\\x04",
          PICTURE,
          "\\x89PNG|\\xff\\xd8\\xff|GIF8[79]a|BM....\\x00{4}|II\\*\\x00|MM\\x00\\*");

  /** What turns up in place of data, and what to say of it. */
  private static final Map<String, String> MISTAKES =
      Map.of(
          "\\z", "is empty",
          "(?i)(\\xef\\xbb\\xbf)?\\s*<(!doctype|html|head|body|\\?xml|!--)",
              "is a web page, not data; download it again",
          "version https://git-lfs", "is a Git LFS pointer, not data; run git lfs pull",
          "\\x93NUMPY",
              "is one NumPy array; save rows and labels together, as numpy.savez(file, x=x, y=y) does",
          "\\xff\\xfe|\\xfe\\xff", "is UTF-16 text; save it as UTF-8",
          "\\xfd7zXZ|\\x28\\xb5\\x2f\\xfd|.{257}ustar", "is an archive; unpack it first");

  /** What these files hold: one file of any form, or the pieces of one part. */
  static Parts parts(List<DataFile> files) {
    DataFile first = files.get(0);
    if (files.size() == 1) {
      Form form = of(first);
      return form == NPZ ? new NpzFile(first) : reading -> form.read(first, reading);
    }
    return reading -> joined(files, reading);
  }

  private static Part joined(List<DataFile> files, Reading reading) throws IOException {
    DataFile folder = files.get(0).parent();
    List<Part> pieces = new ArrayList<>();
    for (DataFile file : files) {
      Form form = of(file);
      // Spark writes its first partition even if it has no rows.
      if (form != PARQUET || !ParquetFile.isEmpty(file)) {
        pieces.add(form.read(file, pieces.isEmpty() ? reading : reading.after(pieces.get(0))));
      }
    }
    if (pieces.isEmpty()) {
      throw folder.refusal("has no rows");
    }
    reading.note("%d files in %s are joined".formatted(files.size(), folder.name()));
    return Part.join(folder.toString(), pieces);
  }

  /** Refuses what is commonly mistaken for data. Returns the first bytes, a character each. */
  static String requireData(DataFile file) {
    String head = new String(file.read(in -> in.readNBytes(HEAD_BYTES)), ISO_8859_1);
    MISTAKES.forEach(
        (start, complaint) -> {
          if (starts(head, start)) {
            throw file.refusal(complaint);
          }
        });
    return head;
  }

  private static Form of(DataFile file) {
    String head = requireData(file);
    for (Map.Entry<Form, String> signature : SIGNATURES.entrySet()) {
      if (starts(head, signature.getValue())) {
        return signature.getKey();
      }
    }
    if (head.indexOf(0) >= 0) {
      throw file.refusal("is not IDX, CSV, Parquet, LIBSVM, NPZ or an image");
    }
    return LibsvmFile.startsLike(head) ? LIBSVM : CSV;
  }

  private static boolean starts(String head, String pattern) {
    return Pattern.compile(pattern, Pattern.DOTALL).matcher(head).lookingAt();
  }

  private Part read(DataFile file, Reading reading) throws IOException {
    return switch (this) {
      case IDX -> upright(IdxFiles.read(file), file, reading);
      case CSV -> upright(CsvFile.read(file, reading), file, reading);
      case PARQUET -> ParquetFile.read(file, reading);
      case LIBSVM -> LibsvmFile.read(file, reading);
      case NPZ -> new NpzFile(file).train(reading);
      case PICTURE -> Picture.readAll(file.toString(), List.of(file), List.of());
    };
  }

  /** EMNIST is published with each image transposed, and only its files' names say so. */
  private static Part upright(Part part, DataFile file, Reading reading) {
    if (file.name().toLowerCase(Locale.ROOT).startsWith("emnist")
        && part.width() == EMNIST_SIDE * EMNIST_SIDE) {
      Arrays.setAll(part.rows(), i -> Part.transposed(part.rows()[i], EMNIST_SIDE));
      reading.note("EMNIST's images are turned upright");
    }
    return part;
  }
}
