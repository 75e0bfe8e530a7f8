import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.core.KeywordAnalyzer;
import org.apache.lucene.analysis.synonym.SolrSynonymParser;
import org.apache.lucene.util.CharsRef;

/** Prints every mapping that Lucene reads from a synonyms file, as two terms with a tab between. */
public class Expand {
    public static void main(String[] arguments) throws Exception {
        PrintStream out = new PrintStream(System.out, true, "UTF-8");
        Analyzer whole = new KeywordAnalyzer();
        SolrSynonymParser parser = new SolrSynonymParser(true, true, whole) {
            @Override
            public void add(CharsRef from, CharsRef to, boolean keep) {
                out.println(from + "\t" + to);
            }
        };
        parser.parse(Files.newBufferedReader(Path.of(arguments[0])));
    }
}
