import java.io.*;
import java.nio.charset.StandardCharsets;
import java.util.*;
import org.semanticweb.HermiT.Configuration;
import org.semanticweb.HermiT.Reasoner;
import org.semanticweb.owlapi.apibinding.OWLManager;
import org.semanticweb.owlapi.model.*;
import org.semanticweb.owlapi.reasoner.TimeOutException;

/**
 * Asks HermiT about many alignments in one JVM. A line of input is two ontology files, a class
 * to test or "*" for all, and three fields for each cell. A line of output is the unsatisfiable
 * classes, and then "?" if time ran out. Tabs separate fields.
 */
public class HermitBatch {
    static final long MILLISECONDS = 20_000;
    static final OWLDataFactory FACTORY = OWLManager.getOWLDataFactory();
    static final Map<String, OWLOntology> LOADED = new HashMap<>();

    public static void main(String[] arguments) throws Exception {
        var input = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        var output = new PrintStream(System.out, true, StandardCharsets.UTF_8);
        for (String line; (line = input.readLine()) != null; ) {
            output.println(String.join("\t", unsatisfiable(line.split("\t"))));
        }
    }

    static List<String> unsatisfiable(String[] fields) throws Exception {
        Set<OWLAxiom> axioms = new HashSet<>(load(fields[0]).getAxioms());
        axioms.addAll(load(fields[1]).getAxioms());
        OWLOntologyManager manager = OWLManager.createOWLOntologyManager();
        OWLOntology merged = manager.createOntology(axioms);
        for (int i = 3; i < fields.length; i += 3) {
            IRI one = IRI.create(fields[i]), other = IRI.create(fields[i + 1]);
            if (fields[i + 2].matches("[=<]")) subsume(manager, merged, one, other);
            if (fields[i + 2].matches("[=>]")) subsume(manager, merged, other, one);
        }
        Configuration configuration = new Configuration();
        configuration.ignoreUnsupportedDatatypes = true;
        configuration.throwInconsistentOntologyException = false;
        configuration.individualTaskTimeout = MILLISECONDS;
        Reasoner reasoner = new Reasoner(configuration, merged);
        long deadline = System.currentTimeMillis() + MILLISECONDS;
        List<String> found = new ArrayList<>();
        for (OWLClass each : merged.getClassesInSignature()) {
            String iri = each.getIRI().toString();
            boolean isAsked = fields[2].equals("*") ? !each.isBuiltIn() : fields[2].equals(iri);
            try {
                if (System.currentTimeMillis() > deadline) throw new TimeOutException();
                if (isAsked && !reasoner.isSatisfiable(each)) found.add(iri);
            } catch (TimeOutException timeOut) {
                found.add("?");
                break;
            }
        }
        return found;
    }

    /** A cell between entities of different kinds is no OWL axiom. */
    static void subsume(OWLOntologyManager manager, OWLOntology merged, IRI sub, IRI sup) {
        if (merged.containsClassInSignature(sub) && merged.containsClassInSignature(sup)) {
            manager.addAxiom(merged, FACTORY.getOWLSubClassOfAxiom(
                FACTORY.getOWLClass(sub), FACTORY.getOWLClass(sup)));
        } else if (merged.containsObjectPropertyInSignature(sub)
                && merged.containsObjectPropertyInSignature(sup)) {
            manager.addAxiom(merged, FACTORY.getOWLSubObjectPropertyOfAxiom(
                FACTORY.getOWLObjectProperty(sub), FACTORY.getOWLObjectProperty(sup)));
        } else if (merged.containsDataPropertyInSignature(sub)
                && merged.containsDataPropertyInSignature(sup)) {
            manager.addAxiom(merged, FACTORY.getOWLSubDataPropertyOfAxiom(
                FACTORY.getOWLDataProperty(sub), FACTORY.getOWLDataProperty(sup)));
        }
    }

    static OWLOntology load(String path) throws Exception {
        if (!LOADED.containsKey(path)) {
            OWLOntologyManager manager = OWLManager.createOWLOntologyManager();
            // The parser would download an import.
            manager.addIRIMapper(iri -> {
                throw new IllegalArgumentException(path + " imports " + iri);
            });
            LOADED.put(path, manager.loadOntologyFromOntologyDocument(new File(path)));
        }
        return LOADED.get(path);
    }
}
