// A DialPort server that needs only a JDK (17 or later).
// Fill in `start` and `respond`, then: java Server.java [PORT]

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

public class Server {
    static final String VERSION = "1.0";

    record Turn(String text, boolean terminal) {}

    /** There is one of these for each conversation, so keep its state in fields. */
    static class Conversation {
        final List<String> items = new ArrayList<>();

        /** Return the first thing that the system says. */
        String start() {
            return "What shall I put on your shopping list? Say 'done' to finish.";
        }

        /** Return the answer to `text`, and whether that ends the conversation. */
        Turn respond(String text, double confidence) {
            if (text.strip().equalsIgnoreCase("done")) {
                String list = items.isEmpty() ? "nothing" : String.join(", ", items);
                return new Turn("Your list: " + list + ". Goodbye!", true);
            }
            if (confidence < 0.5) return new Turn("Sorry, could you say that again?", false);
            items.add(text);
            return new Turn("I have added " + text + ". Anything else?", false);
        }
    }

    // The rest is the protocol, and needs no change.

    static final Map<String, Conversation> conversations = new ConcurrentHashMap<>();
    static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("yyyy-MM-dd'T'HH-mm-ss.SSS");
    static final String STRING = "\"((?:[^\"\\\\]++|\\\\.)*+)\"";
    static final Pattern FIELD = Pattern.compile(STRING + "\\s*:\\s*(?:" + STRING + "|([-+.\\deE]+))");
    static final Pattern ESCAPE = Pattern.compile("\\\\(?:u(\\p{XDigit}{4})|(.))");

    record Response(int status, String json) {}

    public static void main(String[] arguments) throws IOException {
        String host = System.getenv().getOrDefault("BIND", "127.0.0.1");
        int port = arguments.length > 0 ? Integer.parseInt(arguments[0]) : 3000;
        HttpServer server = HttpServer.create(new InetSocketAddress(host, port), 128);
        server.createContext("/", Server::handle);
        server.setExecutor(Executors.newCachedThreadPool());
        server.start();
        System.out.println("Listening at http://" + host + ":" + server.getAddress().getPort());
    }

    static void handle(HttpExchange exchange) throws IOException {
        Response response;
        try {
            String request = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
            response = exchange.getRequestMethod().equals("POST")
                    ? answer(exchange.getRequestURI().getPath(), parse(request))
                    : new Response(200, "{\"version\":" + quote(VERSION) + "}");
        } catch (RuntimeException error) {
            error.printStackTrace();
            response = failure(500, error.toString());
        }
        byte[] body = response.json().getBytes(UTF_8);
        exchange.getResponseHeaders().set("Content-Type", "application/json");
        exchange.sendResponseHeaders(response.status(), body.length);
        exchange.getResponseBody().write(body);
        exchange.close();
    }

    static Response answer(String path, Map<String, String> request) {
        String session = request.get("sessionID");
        Turn turn;
        switch (path) {
            case "/init" -> {
                conversations.put(session, new Conversation());
                turn = new Turn(conversations.get(session).start(), false);
            }
            case "/next" -> {
                Conversation conversation = conversations.get(session);
                if (conversation == null) return failure(404, "There is no such session.");
                double confidence = Double.parseDouble(request.getOrDefault("asrConf", "1"));
                turn = conversation.respond(request.get("text"), confidence);
            }
            case "/end" -> turn = new Turn("Goodbye", true);
            default -> {
                return failure(404, "Not found.");
            }
        }
        if (turn.terminal()) conversations.remove(session);
        String now = LocalDateTime.now().format(TIME);
        return new Response(200, "{\"sessionID\":%s,\"sys\":%s,\"version\":%s,\"timeStamp\":%s,\"terminal\":%b}"
                .formatted(quote(session), quote(turn.text()), quote(VERSION), quote(now), turn.terminal()));
    }

    static Response failure(int status, String message) {
        return new Response(status, "{\"error\":" + quote(message) + "}");
    }

    /** The JDK has no JSON reader. This one takes a flat object of strings and numbers, as requests are. */
    static Map<String, String> parse(String json) {
        Map<String, String> fields = new HashMap<>();
        for (Matcher field = FIELD.matcher(json); field.find(); ) {
            fields.put(field.group(1), field.group(2) == null ? field.group(3) : unescape(field.group(2)));
        }
        return fields;
    }

    static String unescape(String text) {
        return ESCAPE.matcher(text).replaceAll(escape -> {
            char character = escape.group(1) != null
                    ? (char) Integer.parseInt(escape.group(1), 16)
                    : "\b\f\n\r\t\"\\/".charAt("bfnrt\"\\/".indexOf(escape.group(2)));
            return Matcher.quoteReplacement(String.valueOf(character));
        });
    }

    static String quote(String text) {
        StringBuilder json = new StringBuilder("\"");
        for (char character : text.toCharArray()) {
            boolean plain = character >= ' ' && character != '"' && character != '\\';
            json.append(plain ? String.valueOf(character) : "\\u%04x".formatted((int) character));
        }
        return json.append('"').toString();
    }
}
