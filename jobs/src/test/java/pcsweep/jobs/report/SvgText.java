package pcsweep.jobs.report;

import static java.util.stream.Collectors.joining;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.stream.IntStream;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.w3c.dom.NodeList;
import org.xml.sax.SAXException;

/** Reads the words of an SVG file, which must be well formed. */
final class SvgText {
  private SvgText() {}

  static String of(byte[] svg) throws IOException, ParserConfigurationException, SAXException {
    NodeList lines =
        DocumentBuilderFactory.newDefaultNSInstance()
            .newDocumentBuilder()
            .parse(new ByteArrayInputStream(svg))
            .getElementsByTagNameNS("http://www.w3.org/2000/svg", "text");
    return IntStream.range(0, lines.getLength())
        .mapToObj(i -> lines.item(i).getTextContent())
        .collect(joining(" "));
  }
}
