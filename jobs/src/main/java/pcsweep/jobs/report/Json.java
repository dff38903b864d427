package pcsweep.jobs.report;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.util.JsonGeneratorDelegate;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.function.UnaryOperator;

/** JSON for a script element: short numbers, null for NaN, and no character that could end it. */
final class Json {
  private static final ObjectMapper MAPPER = new ObjectMapper();
  private static final MathContext DIGITS = new MathContext(7);

  private Json() {}

  static String write(Object value) {
    return write(value, UnaryOperator.identity());
  }

  /** Passes every text through a filter on its way out. */
  static String write(Object value, UnaryOperator<String> filter) {
    StringWriter text = new StringWriter();
    try (JsonGenerator json = new Brief(MAPPER.createGenerator(text), filter)) {
      MAPPER.writeValue(json, value);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString().replace("<", "\\u003c");
  }

  private static final class Brief extends JsonGeneratorDelegate {
    private final UnaryOperator<String> filter;

    Brief(JsonGenerator json, UnaryOperator<String> filter) {
      super(json);
      this.filter = filter;
    }

    @Override
    public void writeString(String text) throws IOException {
      super.writeString(filter.apply(text));
    }

    @Override
    public void writeNumber(double number) throws IOException {
      if (Double.isFinite(number)) {
        writeNumber(new BigDecimal(number, DIGITS).stripTrailingZeros());
      } else {
        writeNull();
      }
    }

    @Override
    public void writeArray(double[] numbers, int from, int count) throws IOException {
      writeStartArray();
      for (int i = from; i < from + count; i++) {
        writeNumber(numbers[i]);
      }
      writeEndArray();
    }
  }
}
