package dev.firn.id.autoconfigure.properties;

import java.io.IOException;
import java.io.Reader;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;

import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;
import org.yaml.snakeyaml.reader.UnicodeReader;

import org.springframework.boot.origin.TextResourceOrigin;
import org.springframework.core.io.Resource;

/**
 * Reads a YAML file again, for the text of its whole numbers. Spring keeps only what they
 * came to, and the place of each value.
 */
final class YamlText {

	/** An alias can lead to a node twice, or into itself. */
	private final Set<Node> seen = Collections.newSetFromMap(new IdentityHashMap<>());

	private final Deque<Node> path = new ArrayDeque<>();

	private final TextResourceOrigin.Location place;

	private YamlText(TextResourceOrigin.Location place) {
		this.place = place;
	}

	/** Returns the whole numbers among the value at a place, and the keys above it. */
	static List<String> numbersAt(Resource file, TextResourceOrigin.Location place) throws IOException {
		YamlText search = new YamlText(place);
		try (Reader text = new UnicodeReader(file.getInputStream())) {
			for (Node document : new Yaml().composeAll(text)) {
				if (search.finds(document)) {
					break;
				}
			}
		}
		catch (YAMLException ex) {
			// A properties file has places too.
			return List.of();
		}
		return search.path.stream()
			.filter((node) -> node instanceof ScalarNode && node.getTag().equals(Tag.INT))
			.map((node) -> ((ScalarNode) node).getValue())
			.toList();
	}

	private boolean finds(Node node) {
		if (!this.seen.add(node)) {
			return false;
		}
		if (node instanceof MappingNode mapping) {
			for (NodeTuple entry : mapping.getValue()) {
				if (finds(entry.getValueNode())) {
					return this.path.add(entry.getKeyNode());
				}
			}
			return false;
		}
		if (node instanceof SequenceNode sequence) {
			return sequence.getValue().stream().anyMatch(this::finds);
		}
		return node.getStartMark().getLine() == this.place.getLine()
				&& node.getStartMark().getColumn() == this.place.getColumn() && this.path.add(node);
	}

}
