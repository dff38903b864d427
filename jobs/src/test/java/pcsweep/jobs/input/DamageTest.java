package pcsweep.jobs.input;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static pcsweep.jobs.input.Sample.idx;
import static pcsweep.jobs.input.Sample.npy;
import static pcsweep.jobs.input.Sample.npz;
import static pcsweep.jobs.input.Sample.write;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.lifecycle.AfterProperty;
import net.jqwik.api.lifecycle.BeforeProperty;
import org.apache.commons.io.FileUtils;
import pcsweep.core.BadInputException;

/** A damaged file is read or is refused by name. No other exception gets out. */
@PropertyDefaults(tries = 200)
class DamageTest {
  private static final int[] VALUES = {1, 2, 3, 4, 5, 6, 7, 8};
  private static final int[] LABELS = {0, 1, 0, 1};

  private Path folder;

  /** Replaces a few bytes with one, or with none. */
  record Edit(int place, int removed, List<Byte> inserted) {
    byte[] apply(byte[] content) {
      int from = place % (content.length + 1);
      int to = Math.min(content.length, from + removed);
      ByteArrayOutputStream out = new ByteArrayOutputStream();
      out.write(content, 0, from);
      inserted.forEach(out::write);
      out.write(content, to, content.length - to);
      return out.toByteArray();
    }
  }

  @Provide
  Arbitrary<List<Edit>> edits() {
    Arbitrary<Byte> bytes =
        Arbitraries.oneOf(
            Arbitraries.bytes(),
            Arbitraries.chars().with("0199,:;.-e\"'() \n").map(c -> (byte) c.charValue()));
    return Combinators.combine(
            Arbitraries.integers().between(0, 1000),
            Arbitraries.of(0, 1, 1, 1, 3, 1000),
            bytes.list().ofMaxSize(1))
        .as(Edit::new)
        .list()
        .ofMinSize(1)
        .ofMaxSize(3);
  }

  @BeforeProperty
  void createFolder() throws IOException {
    folder = Files.createTempDirectory("damage");
  }

  @AfterProperty
  void deleteFolder() throws IOException {
    FileUtils.deleteDirectory(folder.toFile());
  }

  @Property(seed = "1")
  void damagedIdxGivesOnlyClearErrors(@ForAll("edits") List<Edit> edits, @ForAll boolean inLabels)
      throws IOException {
    write(
        folder.resolve("train-labels-idx1-ubyte"),
        damaged(idx(8, LABELS, 4), inLabels ? edits : List.of()));
    check("train-images-idx3-ubyte", damaged(idx(13, VALUES, 4, 2), inLabels ? List.of() : edits));
  }

  @Property(seed = "2")
  void damagedNpyGivesOnlyClearErrors(@ForAll("edits") List<Edit> edits, @ForAll boolean inLabels)
      throws IOException {
    byte[] x = damaged(npy("<f4", VALUES, "4, 2", "True"), inLabels ? List.of() : edits);
    byte[] y = damaged(npy("<i2", LABELS, "4,", "False"), inLabels ? edits : List.of());
    check("a.npz", npz(List.of(Map.of("x", x, "y", y))));
  }

  @Property(seed = "3")
  void aDamagedArchiveGivesOnlyClearErrors(@ForAll("edits") List<Edit> edits) throws IOException {
    byte[] whole =
        npz(
            List.of(
                Map.of(
                    "x",
                    npy("<f4", VALUES, "4, 2", "False"),
                    "y",
                    npy("|u1", LABELS, "4,", "False"))));
    check("a.npz", damaged(whole, edits));
  }

  @Property(seed = "4")
  void damagedLibsvmGivesOnlyClearErrors(@ForAll("edits") List<Edit> edits) throws IOException {
    check("a.svm", damaged("+1 1:0.5 12:3\n-1 qid:2 2:1e1 # note\n1 3:4\n".getBytes(UTF_8), edits));
  }

  @Property(seed = "5")
  void damagedCsvGivesOnlyClearErrors(@ForAll("edits") List<Edit> edits) throws IOException {
    check(
        "a.csv",
        damaged("Title\n,a,b,class\n0,1.5,2,x\n1,\"3\",4,y\n2,5,6,x\n".getBytes(UTF_8), edits));
  }

  @Property(seed = "6")
  void idxThatIsCutAnywhereIsRefused(@ForAll @IntRange(min = 3, max = 43) int length)
      throws IOException {
    Path file = write(folder.resolve("images"), Arrays.copyOf(idx(13, VALUES, 4, 2), length));
    assertThat(Loaded.refusal(file)).contains("truncated");
  }

  @Property(seed = "7")
  void theQuickParserOfNumbersAgreesWithJavas(
      @ForAll int digits, @ForAll @IntRange(max = 16) int scale) {
    String text = BigDecimal.valueOf(digits * 1009L, scale).toPlainString();
    assertThat(Numbers.parse(text)).isEqualTo(Double.parseDouble(text));
  }

  private void check(String name, byte[] content) throws IOException {
    Path file = write(folder.resolve(name), content);
    try {
      assertThat(Loaded.from(file).data().labels()).hasSizeGreaterThan(1);
    } catch (BadInputException refusal) {
      assertThat(refusal)
          .hasMessageStartingWith(folder.toString())
          .hasMessageNotContainingAny("Exception", ": null");
    }
  }

  private static byte[] damaged(byte[] content, List<Edit> edits) {
    byte[] result = content;
    for (Edit edit : edits) {
      result = edit.apply(result);
    }
    return result;
  }
}
