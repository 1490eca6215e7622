package palpa.agent;

/** The rows of a table or the items of a list, for the length of one request. */
interface Items extends AutoCloseable {
  int total();

  String text(int index);

  Element item(int index);

  @Override
  default void close() {}
}
