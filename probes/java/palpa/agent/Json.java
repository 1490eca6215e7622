package palpa.agent;

import java.util.List;
import java.util.Map;

final class Json {
  private Json() {}

  static void write(StringBuilder out, Object value) {
    if (value instanceof Element)
      write(out, ((Element)value).fields);
    else if (value instanceof String)
      writeString(out, (String)value);
    else if (value instanceof List)
      writeList(out, (List<?>)value);
    else if (value instanceof Map)
      writeMap(out, (Map<?, ?>)value);
    else
      out.append(value);
  }

  private static void writeList(StringBuilder out, List<?> list) {
    String before = "";
    out.append('[');
    for (Object each : list) {
      write(out.append(before), each);
      before = ",";
    }
    out.append(']');
  }

  private static void writeMap(StringBuilder out, Map<?, ?> map) {
    String before = "\"";
    out.append('{');
    for (Map.Entry<?, ?> entry : map.entrySet()) {
      write(out.append(before).append(entry.getKey()).append("\":"), entry.getValue());
      before = ",\"";
    }
    out.append('}');
  }

  private static void writeString(StringBuilder out, String text) {
    out.append('"');
    char[] characters = text.toCharArray();
    int written = 0;
    for (int index = 0; index < characters.length; index++) {
      char each = characters[index];
      if (each >= ' ' && each != '"' && each != '\\') continue;
      out.append(text, written, index).append("\\u00").append(Character.forDigit(each >> 4, 16)).append(Character.forDigit(each & 15, 16));
      written = index + 1;
    }
    out.append(text.substring(written)).append('"');
  }
}
