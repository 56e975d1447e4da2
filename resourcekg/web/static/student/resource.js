// Written in ES5, for WeChat's older web views.
(function () {
  "use strict";
  var reading = document.getElementById("reading");
  var enlarged = document.getElementById("enlarged");
  var TOP_BAR = 64;
  var WORDY_CELL = 24;
  var LEAST_CONTENTS = 6;

  function all(selector) {
    return Array.prototype.slice.call(reading.querySelectorAll(selector));
  }

  function scrollTo(element, margin) {
    window.scrollTo(0, element.getBoundingClientRect().top + window.pageYOffset - margin);
  }

  // An empty picture of the same size keeps the place, so the page does not jump as pictures arrive.
  function reserve(picture) {
    var size = "width='" + picture.getAttribute("width") + "' height='" + picture.getAttribute("height") + "'";
    picture.src = "data:image/svg+xml," + encodeURIComponent("<svg xmlns='http://www.w3.org/2000/svg' " + size + "/>");
    picture.className = "waiting";
  }

  function load(picture) {
    picture.onload = function () {
      picture.className = "";
    };
    picture.onerror = function () {
      picture.onload = picture.onerror = null;
      reserve(picture);
      offerRetry(picture);
    };
    picture.src = reading.getAttribute("data-figures") + picture.getAttribute("data-figure");
  }

  function offerRetry(picture) {
    var button = document.createElement("button");
    button.className = "retry";
    button.textContent = reading.getAttribute("data-retry");
    button.onclick = function (event) {
      event.preventDefault();
      button.parentNode.removeChild(button);
      load(picture);
    };
    picture.parentNode.insertBefore(button, picture);
  }

  // Pictures load once scrolling pauses, so a jump to page 40 does not fetch the 39 before it.
  function loadWhenNear(pictures) {
    var timer;
    function loadNear() {
      pictures = pictures.filter(function (picture) {
        var box = picture.getBoundingClientRect();
        var isNear = box.bottom > -window.innerHeight / 2 && box.top < 2 * window.innerHeight;
        if (isNear) load(picture);
        return !isNear;
      });
    }
    function soon() {
      clearTimeout(timer);
      timer = setTimeout(loadNear, 60);
    }
    window.addEventListener("scroll", soon);
    window.addEventListener("resize", soon);
    loadNear();
  }

  function enlarge(event) {
    var picture = event.target;
    if (picture.tagName !== "IMG" || picture.className || picture.closest("a[href]")) return;
    var copy = document.createElement("img");
    copy.src = picture.src;
    copy.alt = picture.alt;
    enlarged.appendChild(copy);
    enlarged.hidden = false;
  }

  function shrink() {
    enlarged.hidden = true;
    enlarged.removeChild(enlarged.querySelector("img"));
  }

  function listContents() {
    var contents = document.getElementById("contents");
    var targets = all("section[id]");
    if (!targets.length) targets = all("h1, h2, h3");
    if (targets.length < LEAST_CONTENTS) return;
    targets.forEach(function (target) {
      var names = target.id ? [target.querySelector(".place"), target.querySelector("h1, h2, h3")] : [target];
      var label = names.filter(Boolean).map(function (name) { return name.textContent; }).join(" · ");
      contents.add(new Option(label.slice(0, 40)));
    });
    contents.onchange = function () {
      scrollTo(targets[contents.selectedIndex - 1], TOP_BAR);
      contents.selectedIndex = 0;
    };
    contents.hidden = false;
  }

  function hasMathML() {
    var probe = document.createElement("div");
    probe.innerHTML = "<math><mspace width='77px' height='9px'></mspace></math>";
    reading.appendChild(probe);
    var width = probe.firstChild.firstChild.getBoundingClientRect().width;
    reading.removeChild(probe);
    return width > 70;
  }

  // Without MathML, x² would read as x2.
  function showSources(formulas) {
    formulas.forEach(function (formula) {
      var source = document.createElement("code");
      source.textContent = formula.title;
      formula.parentNode.replaceChild(source, formula);
    });
    document.getElementById("no-mathml").hidden = false;
  }

  // A slide or page is shown from its top if the passage then still comes into view.
  function goToPassage() {
    var section = reading.querySelector(".sought");
    if (!section) return;
    var mark = section.querySelector("mark") || section;
    var text = section.querySelector("details .prose");
    if (text) text.scrollTop += mark.getBoundingClientRect().top - text.getBoundingClientRect().top - 8;
    var distance = mark.getBoundingClientRect().top - section.getBoundingClientRect().top;
    if (distance < window.innerHeight - 3 * TOP_BAR) scrollTo(section, TOP_BAR);
    else scrollTo(mark, window.innerHeight / 3);
  }

  // The page already has the title as its heading.
  function dropRepeatedTitle() {
    var first = reading.querySelector("section:not([id]) .prose > :first-child");
    var isTitle = first && first.textContent.trim() === document.querySelector("h1").textContent.trim();
    if (isTitle && !first.querySelector("mark, img, sup, sub") && first.nextElementSibling) {
      first.parentNode.removeChild(first);
    }
  }

  // Chinese can break anywhere, so a table would squeeze its columns rather than scroll.
  function widenIfWordy(cell) {
    if (cell.textContent.length > WORDY_CELL) cell.classList.add("wordy");
  }

  var pictures = all("img[data-figure]");
  var formulas = all(".formula[title]");
  if (formulas.length && !hasMathML()) showSources(formulas);
  dropRepeatedTitle();
  all("td").forEach(widenIfWordy);
  pictures.forEach(reserve);
  listContents();
  reading.addEventListener("click", enlarge);
  enlarged.addEventListener("click", shrink);
  goToPassage();
  window.addEventListener("load", function () {
    goToPassage();
    loadWhenNear(pictures);
  });
})();
