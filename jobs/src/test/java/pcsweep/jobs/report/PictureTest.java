package pcsweep.jobs.report;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import pcsweep.core.model.Tensor;
import pcsweep.jobs.store.Row;

class PictureTest {
  private static final Tensor CORNER = new Tensor("", List.of(2L, 2L), new float[] {7, -3, -3, -3});

  @Test
  void kindsOfSampleGetASheetEachAndClassesShareOne() {
    List<Row> rows =
        Stream.of("basis 1", "basis 17", "filter 3")
            .map(
                label ->
                    new Row()
                        .put("label", label)
                        .put("shape", CORNER.shape())
                        .put("values", CORNER.values()))
            .toList();
    assertThat(Picture.ofKinds(rows).sheets())
        .extracting(sheet -> sheet.title() + sheet.labels())
        .containsExactly("basis[basis 1, basis 17]", "filter[filter 3]");
    assertThat(Picture.ofClasses(rows).sheets()).hasSize(1);
  }

  @Test
  void threeChannelsAreRedGreenAndBlue() throws IOException {
    Tile tile = Tile.of(new Tensor("", List.of(1L, 2L, 3L), new float[] {1, 0, 0, 0, 0.5f, 1}));
    var image = ImageIO.read(new ByteArrayInputStream(Mosaic.png(List.of(tile), 1, 1, 0)));
    assertThat(image.getRGB(0, 0, 2, 1, null, 0, 2)).containsExactly(0xffff0000, 0xff0080ff);
  }

  @Test
  void theTerminalShowsTheBrightPartOfAnImage() {
    assertThat(Braille.lines(List.of(Tile.of(CORNER))))
        .containsExactly("⣿⣿⣿⡇⠀⠀⠀", "⠿⠿⠿⠇⠀⠀⠀", "⠀⠀⠀⠀⠀⠀⠀", "⠀⠀⠀⠀⠀⠀⠀");
  }
}
